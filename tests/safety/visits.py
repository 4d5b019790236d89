"""The campaign in which `watch` and `setup` come and go at any moment, while keys are pressed."""

from collections import Counter
from functools import partial
from random import Random

from kmk_mines_desktop.setup.page import SetupPage
from kmk_mines_desktop.setup.saving import MountedDrive
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.watch.page import WatchPage
from tests.desk import Desk
from tests.watch.watcher import DeskPort, Watcher, lightless

_KEYS = """
from kmk.modules.holdtap import HoldTap
keyboard.modules.append(HoldTap())
base[13], base[22], base[37] = KC.HT(KC.A, KC.LCTL), KC.LT(1, KC.SCLN), KC.MO(1)
"""
_SLOTS = (*range(36), 13, 22, 24, 35, 37, 37, 38, 40)  # Not Hide, which would soon end each game.
_Q, _P = 1, 10
_PAUSES_MS = (1, 3, 20, 20, 60, 200, 450)
_GIVEN_BACK_MS = 2000


class Visits:
    """Checks after every millisecond that nothing passes a closed gate."""

    def __init__(self, desk, drive, chance):
        self.desk, self.chance, self.counts = desk, chance, Counter()
        self.port, self.program, self.down = DeskPort(desk), None, set()
        self.pages = {"watch": WatchPage, "setup": partial(SetupPage, drive=MountedDrive(drive))}

    @property
    def is_closed(self):
        return probe.is_playing(self.desk.sim.usb)

    def wait(self, ms):
        sim = self.desk.sim
        for _ in range(ms):
            was_closed = self.is_closed
            sim.host.collect()
            sim.wait(1)
            if was_closed and self.is_closed:
                self.counts[f"closed by {self.name} ms"] += 1
                assert (sim.host.collect(), sim.host.keys_down) == (([], 0), [])
            if self.program and sim.ms % 20 == 0:
                self.program.page.catch_up(True)

    def appear(self):
        self.port.close()  # Whoever had it has been ended by now.
        self.wait(self.chance.choice(_PAUSES_MS))
        self.port.is_plugged_in = self.desk.sim.host.terminal_reads = True
        self.name = self.chance.choice(list(self.pages))
        self.program = Watcher(self.port, self.pages[self.name])

    def act(self):
        chance = self.chance
        if chance.random() < 0.3:
            buttons = ["play", "play", "hide"] if self.name == "watch" else ["start"]
            offered = self.program.state["buttons"] if self.name == "setup" else ()
            self.program.press(chance.choice([*buttons, *buttons, *sorted({*offered} - {"save"})]))
        else:
            self.switch_a_key()
        self.wait(chance.choice(_PAUSES_MS))

    def switch_a_key(self):
        is_a_release = len(self.down) > self.chance.randrange(4)
        slot = self.chance.choice(sorted(self.down) if is_a_release else _SLOTS)
        self.down ^= {slot}
        self.desk.sim.switch(slot, slot in self.down)
        self.counts["events"] += 1

    def vanish(self):
        way = self.chance.choice(["ended", "suspended", "page closed", "cut off mid-word"])
        host = self.desk.sim.host
        if way == "page closed":
            self.program.visitor.leave()
        else:
            self.program = None
        if way == "suspended":
            host.terminal_reads = False
        elif way != "page closed":
            host.typed += b"#mines pl" * (way != "ended")
            self.port.close()
        self.counts[way] += 1

    def assert_it_types(self):
        for slot in sorted(self.down):
            self.desk.sim.switch(slot, False)
        self.down.clear()
        self.wait(400)
        usb = self.desk.sim.usb.keyboard
        assert (self.desk.sim.host.keys_down, usb.active_layers) == ([], [0])
        assert self.desk.do(f"tap slot:{_Q}; tap slot:{_P}").received() == [[20], [], [19], []]


def come_and_go(kmk, folder, seed, rounds):
    chance = Random(seed)
    drive = lightless(folder, _KEYS, link=chance.choice(["uart", "pio", "one wire"]))
    usb, idle_seconds = chance.choice(["left", "right"]), chance.choice([1, 120])
    desk = Desk(kmk, drive=drive, usb=usb, seed=seed, idle_seconds=idle_seconds)
    visits = Visits(desk, drive, chance)
    for left in reversed(range(rounds)):
        visits.appear()
        for _ in range(chance.choice([1, 4, 12, 30])):
            visits.act()
        visits.vanish()
        if not left or chance.random() < 0.5:  # Or the next comes before this one is missed.
            for _ in range(4):
                visits.switch_a_key()
                visits.wait(_GIVEN_BACK_MS // 4)
            assert not visits.is_closed
            visits.assert_it_types()
    assert "Traceback" not in desk.console + desk.sim.far_console.decode(), desk.console
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]
    return visits.counts
