"""Somebody who teaches a simulated keyboard with `setup`, and keyboards that need it."""

from functools import partial
from random import Random

from kmk_mines_desktop.setup.page import SetupPage
from kmk_mines_desktop.setup.saving import MountedDrive
from tests.drive.drives import kmk_drive, plug_in
from tests.watch.watcher import DeskPort, Watcher

from .keyboards import TWO_LINES, Key, source, thumbs

WIDTH, LEDS = 8, 16  # On each half, two are underglow.
LIGHTS = f"""from kmk.extensions.rgb import RGB
kb.extensions.append(RGB(board.LEDS, {LEDS}, hue_default=170))
"""


def shuffled(folder, rows, more="", listing="shuffled"):
    """The drive, the key at each slot, and the slots of each row."""
    code, keys = source(rows, Random(3), listing, more + TWO_LINES)
    slots = [[keys.index(key) for key in row] for row in rows]
    return kmk_drive(folder, None, code, "code.py"), keys, slots


def scrambled(folder, more=LIGHTS):
    """A split whose keys all type A, listed in no order. Each LED's slot is given by side."""
    rows = [[Key("A", x, y, x > 4) for x in range(1, WIDTH + 1)] for y in range(3)]
    drive, keys, slots = shuffled(folder, [*rows, thumbs(4, 3, True)], more)
    chains = {
        side: Random(side).sample(
            [s for s, k in enumerate(keys) if k.is_right == is_right] + [None] * 2, LEDS
        )
        for side, is_right in (("left", False), ("right", True))
    }
    return drive, keys, slots, chains


class Pupil(Watcher):
    def __init__(self, kmk, drive, destination=None):
        self.desk = plug_in(kmk, drive)
        make_page = partial(SetupPage, drive=destination or MountedDrive(drive))
        super().__init__(DeskPort(self.desk), make_page)

    def start(self):
        return self.ask_to_start().until(lambda: self.screen == "setup")

    def ask_to_start(self):
        return self.attach().press("start").until(lambda: "Starting" not in self.advice)

    def swap_for(self, desk):
        """Another keyboard comes on the same port."""
        self.port.is_plugged_in = False
        self.wait(100)
        elapsed_ms, self.desk = self.desk.sim.ms, desk
        desk.sim.ms = elapsed_ms  # Which is the computer's clock.
        self.port.__init__(desk)
        return self.attach().wait(40)

    @property
    def advice(self):
        return self.state["advice"]

    @property
    def notice(self):
        return self.state["notice"]

    def run_along(self, *rows):
        for row in rows:
            self.tap(*row, row[-1])
        return self

    def teach_the_grid(self, rows):
        return self.run_along(*rows[:-1]).press("rows").tap(*rows[-1][:2], *rows[-1][-2:])

    def lit(self):
        halves = self.wait(400).desk.sim.halves
        return [(side, n) for side in halves for n in range(LEDS) if any(halves[side].led(n))]

    def tap_what_lights(self, chains, slips=None):
        """`slips` has, for the slot that is lit, what is answered the first time."""
        slips = dict(slips or {})
        while "unlit" in self.state["buttons"]:
            is_two_way = self.connection.keyboard.is_two_way  # Or the far half keeps its lights.
            [(side, led)] = [lit for lit in self.lit() if is_two_way or lit[0] == "left"]
            slot = slips.pop(chains[side][led], chains[side][led])
            self.press("unlit") if slot is None else self.tap(slot)
            self.told.append(self.notice)
        return self

    def types(self):
        self.desk.received()
        self.desk.do("tap slot:0; tap slot:1; tap slot:2")
        return len(self.desk.received()) == 6
