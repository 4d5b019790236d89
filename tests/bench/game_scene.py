"""How fast a game answers on a shipped board, with both halves under the probe."""

import re
from statistics import median

from kmk_mines_desktop.paths import SHIPPED
from tests.emulator.keyboard import EmulatedKeyboard

from .drives import HYPER
from .trace import Trace, probe_pins, probe_settings, probed_files

MINES_KEYS = {"split72": ("0,2", "9,3"), "corne": ("counter", "7,2")}  # The layer, then M.
SETTLE_MS = 300
PICTURE_MS = 0.35  # 360 bytes on the bus.
LOADING_MS = 30  # A longer pass loads a unit, and ends with a garbage collection.


class Scene:
    def __init__(self, firmware, board, slow_link=False):
        files = probed_files((SHIPPED / "code.py").read_bytes())
        if slow_link:
            source = (SHIPPED / "boards/polykybd.py").read_bytes()
            files["boards/polykybd.py"] = source.replace(b"460_800", b"9600")
        settings = probe_settings(board) | {"MINES_IDLE_SECONDS": 2}
        settings["MINES_SAVE"] = "no"  # Or the menu would open on its question.
        pins = probe_pins(board)
        self.board = board
        self.keyboard = keyboard = EmulatedKeyboard(
            firmware, board, "left", settings, files, pins[:2]
        )
        self.run = keyboard.run
        self.traces = {side: Trace(chip, pins) for side, chip in keyboard.chips.items()}

    def __enter__(self):
        self.keyboard.run_until(lambda: all(t.passes for t in self.traces.values()), 20_000)
        self.run(3500)  # Until idle.
        return self

    def __exit__(self, *exception):
        self.keyboard.rig.close()
        console = self.keyboard.usb.console
        assert not re.search("Traceback|going on without|a game needs up to", console), console[
            -1500:
        ]

    def watch(self, key, closed, ms=SETTLE_MS):
        """Move one switch. Return when KMK saw it, and when each half then changed its keys."""
        for trace in self.traces.values():
            trace.set_quiet(True)
        self.run(60)  # The probe may be collecting garbage, and then does so once more.
        self.keyboard.switch(key, closed)
        self.run(ms)
        for trace in self.traces.values():
            trace.set_quiet(False)
        self.run(20)
        seen = self.traces[self.keyboard.keys[key].side].events[-1][0]
        return seen, {side: [t for t in self._changes(side) if t > seen] for side in self.traces}

    def start_ms(self):
        seen, changes = self.watch(HYPER[self.board], True, 1800)
        self.keyboard.switch(HYPER[self.board], False)
        self.run(SETTLE_MS)
        return next(ms for ms in changes["left"] if ms > seen + 1000) - seen - 1000

    def response_ms(self, side):
        """From the release of a closed cell to the first change on its own half."""
        cells = [name for name, key in self.keyboard.keys.items() if key.side == side]
        delays = []
        for cell in [name for name in cells if "," in name][1:10:3]:
            self.keyboard.hold("new", 60, then=SETTLE_MS)
            self.keyboard.switch(cell, True)
            self.run(200)
            seen, changes = self.watch(cell, False, 100)
            delays.append(changes[side][0] - seen)
            self.run(600)
        return median(delays)

    def swap_pictures(self):
        """Hide a game that is under way, then bring it back."""
        keyboard, (layer, key) = self.keyboard, MINES_KEYS[self.board]
        keyboard.hold("new", 60, then=SETTLE_MS)
        keyboard.hold("6,1", 100, then=800)
        keyboard.switch("hide", True)
        self.run(60)
        _, legends = self.watch("hide", False)
        keyboard.switch(layer, True)
        self.run(200)
        seen, board = self.watch(key, True, 900)
        keyboard.switch(key, False)
        keyboard.switch(layer, False)
        self.run(500)
        before = [one for one in self.traces["left"].since(seen) if one.ended < board["left"][0]]
        loaded_at = [one.ended for one in before if one.ms > LOADING_MS][-1]
        figures = {"picture_ms": board["right"][-1] - loaded_at}
        for name, changes in (("legends_ms", legends["left"]), ("board_ms", board["left"])):
            figures[name] = changes[-1] - changes[0] + PICTURE_MS
        return figures

    def menu_ms(self):
        """From the moment at which the level key has been held for long enough."""
        seen, changes = self.watch("level", True, 1200)
        self.keyboard.switch("level", False)
        return changes["left"][-1] - seen - 333

    def _changes(self, side):
        if self.keyboard.chains:
            return self.keyboard.pixel_times[side]
        frames = self.keyboard.leds[side].frames
        return [ms for (_, old), (ms, new) in zip(frames, frames[1:], strict=False) if new != old]


def measure_game(firmware, board):
    with Scene(firmware, board) as scene:
        figures = {"start_ms": scene.start_ms()}
        figures |= {"near_ms": scene.response_ms("left"), "far_ms": scene.response_ms("right")}
        return figures | scene.swap_pictures() | {"menu_ms": scene.menu_ms()}


def measure_slow_link(firmware):
    with Scene(firmware, "split72", slow_link=True) as scene:
        scene.start_ms()
        return scene.swap_pictures()
