"""The campaign in which games start and hide at random: nothing may leak or stick."""

from collections import Counter
from random import Random

from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.firmware.keypad import Event
from kmk_mines_desktop.sim.knobs import find_knobs
from tests.desk import Desk

from .busy_keymap import (
    BUSY_SLOTS,
    COMBO_SLOTS,
    FIRST_WRAP_MS,
    HIDE,
    HYPER_KEY,
    LAYER_SLOTS,
    LEVEL,
    MINES_KEY,
    busy_drive,
)

# In the menu: No to saving, the Game tab, then a game; and for Mined Out, two stars.
_WAYS = ([], [36, 3, 34], [36, 3, 35], [36, 3, 35, 34], [4, 34, 6, 35, 8])
_SETTLED_MS = 1500  # After so long in a game, no macro or timer from before it is left.


def lossy(chance):
    def damage(data):
        kept = (byte for byte in data if chance.random() > 0.05)
        return bytes(
            byte ^ 1 << chance.randrange(8) if chance.random() < 0.05 else byte for byte in kept
        )

    return damage


class Arrivals(list):
    """In place of KMK's queue of key events. It notes which keys came down and never up."""

    def __init__(self):
        self.down = set()

    def append(self, event):
        (self.down.add if event.pressed else self.down.discard)(event.key_number)
        super().append(event)


class Masher:
    """Presses keys at random, and checks after every millisecond that no report has leaked."""

    def __init__(self, desk, chance, slots):
        self.desk, self.chance, self.slots = desk, chance, slots
        self.down = set()
        self.counts = Counter()
        self._game_ms = 0  # Of the latest game, until a key is pressed after it.
        self._last_press = 0
        self._down_at_a_start = set()
        self.typed = []  # Since the latest game: each move of a switch or a knob, with its time.

    @property
    def playing(self):
        return probe.is_playing(self.desk.sim.usb)

    def wait(self, ms):
        sim = self.desk.sim
        host, wire_in = sim.host, sim.usb.chip.wire_in
        for _ in range(ms):
            was_playing = self.playing
            host.collect()
            sim.wait(1)
            if was_playing and self.playing:
                self.typed.clear()
                self._game_ms += 1
                self.counts[self.desk.loop.session.entry.name + " ms"] += 1
                assert (host.collect(), host.keys_down) == (([], 0), [])
            elif self.playing:
                self._game_ms = 0
                self.counts["starts"] += 1
                self._down_at_a_start |= self.down
            else:
                wire_in.fault = None  # A lost release would stick with or without Mines.
                if was_playing and sim.ms - self._last_press < 10:
                    self._game_ms = 0  # That press may still be on its way.
                assert self._game_ms < _SETTLED_MS or not host.keys_down, "a game's key came late"

    def switch(self, slot, closed):
        (self.down.add if closed else self.down.discard)(slot)
        self.counts["events"] += 1
        if closed:
            self._last_press = self.desk.sim.ms
            self._game_ms *= self.playing
        self.move(slot, closed)

    def move(self, what, level):
        """A slot's switch, or "knob" for one step of it, forward or back."""
        sim = self.desk.sim
        self.typed.append((sim.ms, what, level))
        if what == "knob":
            find_knobs([sim.usb])[0].step(level)
        else:
            sim.switch(what, level)

    def hold(self, slot, ms):
        self.switch(slot, True)
        self.wait(ms)
        self.switch(slot, False)
        self.wait(40)

    def mash(self, events):
        for _ in range(events):
            if len(self.down) > self.chance.randrange(5):
                self.switch(self.chance.choice(sorted(self.down)), False)
            elif self.chance.random() < 0.1:
                self.turn_the_knob()
            elif not self._waits_behind_a_macro(slot := self.chance.choice(self.slots)):
                self.switch(slot, True)
            self.wait(self.chance.choice([1, 2, 2, 10, 10, 40, 120, 340]))

    def _waits_behind_a_macro(self, slot):
        """KMK alone loses the release of a combo's key, or of one pressed again meanwhile."""
        keyboard = self.desk.sim.usb.keyboard
        macros = [module for module in keyboard.modules if type(module).__name__ == "Macros"]
        if slot in COMBO_SLOTS and any(module._active for module in macros):
            return True
        return any(e[0] == keyboard.coord_mapping[slot] for m in macros for e in m.key_buffer)

    def turn_the_knob(self):
        is_forward = self.chance.random() < 0.5
        for knob in find_knobs([self.desk.sim.usb]):
            self.counts["clicks of the knob"] += 1
            for _ in range(knob.steps_a_click):
                self._game_ms *= self.playing
                self.move("knob", is_forward)
                self.wait(2)

    def let_go(self):
        for slot in sorted(self.down):
            self.switch(slot, False)
            self.wait(3)

    def upset_the_link(self):
        sim = self.desk.sim
        sim.usb.chip.wire_out.fault = self.chance.choice([None, lossy(self.chance), lambda _: b""])
        sim.usb.chip.wire_in.fault = self.chance.choice([None, lossy(self.chance)])

    def play(self, rounds, link_faults):
        sim, chance = self.desk.sim, self.chance
        arrivals = sim.usb.keyboard.matrix_update_queue = Arrivals()
        sim.jump(FIRST_WRAP_MS - chance.randrange(500, 6000))
        self.wait(100)
        self.hold(HYPER_KEY, 1400)
        assert self.playing
        for _ in range(rounds):
            if self.playing and (way := chance.choice(_WAYS)):
                self.hold(LEVEL, 400)
                for slot in way:
                    self.hold(slot, 5)
            if link_faults and self.playing:
                self.upset_the_link()
            self.mash(20)
            if chance.random() < 0.2:
                self.let_go()
                sim.jump(chance.choice([130_000, 1_300_000, 4 * 86_400_000]))
                self.wait(150)
            else:
                self.hold(HIDE, 30)
            self.wait(chance.choice([1, 100]))
            self.mash(8)
            self.hold(MINES_KEY, 30)
        self.mash(10)
        for wire in sim.wires.values():
            wire.fault = None
        self.let_go()
        self.wait(1500)  # A tap dance or a combo may yet let KC.MINES through.
        if self.playing:
            self.hold(HIDE, 30)
        self.wait(1500)
        if link_faults and sim.usb.keyboard.active_layers != [0]:
            self.deliver_lost_releases(arrivals)

    def deliver_lost_releases(self, arrivals):
        """A layer key that was down at a start counts again after the game, as it does in KMK.

        No keyboard can know of a release that the link has lost. So only such a one is made up for.
        """
        numbers = self.desk.sim.usb.keyboard.coord_mapping
        for slot in sorted(self._down_at_a_start.intersection(LAYER_SLOTS)):
            if numbers[slot] in arrivals.down:
                self.counts["lost releases of a layer key"] += 1
                arrivals.append(Event(numbers[slot], False))
                self.wait(10)


def assert_nothing_sticks(desk, halves):
    host = desk.sim.host
    assert desk.screen in ("awake", "idle")
    console = desk.console + desk.sim.far_console.decode()
    assert "Traceback" not in console, console
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]
    assert [half.keyboard.active_layers for half in halves] == [[0]] * len(halves)
    assert (host.keys_down, desk.sim.usb.keyboard.keys_pressed) == ([], set())
    host.collect()
    # KMK leaves the report that the mouse has stopped until the next key.
    assert desk.do("wait 300; tap 1,3").sim.host.collect() in (([[29], []], 0), ([[29], []], 1))
    assert desk.do("tap 8,3").sim.host.collect() == ([[17], []], 0)


def mash_a_busy_keyboard(kmk, folder, seed, rounds):
    chance = Random(seed)
    drive = busy_drive(folder, chance)
    usb, game = chance.choice(["left", "right"]), chance.choice(["mines", "mined_out"])
    desk = Desk(kmk, drive=drive, usb=usb, seed=seed, game=game, save=chance.choice(["yes", "ask"]))
    masher = Masher(
        desk.allow_long_jumps(),
        chance,
        BUSY_SLOTS + [s for s in range(72) if s not in (HIDE, MINES_KEY)],
    )
    link_faults = seed % 3 == 0
    masher.play(rounds, link_faults)
    # The other half's layers follow the keys that it hears of, and nothing reads them.
    assert_nothing_sticks(desk, [desk.sim.usb] if link_faults else list(desk.sim.halves.values()))
    return masher.counts
