"""Both halves, through every screen."""

import re
from statistics import median

from kmk_mines_desktop.paths import SHIPPED
from tests.emulator.keyboard import EmulatedKeyboard
from tests.emulator.links import stock_link

from .tour import SWITCH_MS, Tour
from .trace import Trace, probe_pins, probe_settings, probed_files

MINES_KEYS = {"split72": ("0,2", "9,3"), "corne": ("counter", "7,2")}  # The layer, then M.
HYPER = {"split72": "7,1", "split42": "new", "corne": "new"}
SETTLE_MS = 300
PICTURE_MS = 0.35  # 360 bytes on the bus.


class Scene:
    def __init__(self, firmware, board, style="pulse", slow_link=False):
        files = probed_files(board)
        if slow_link and board == "corne":
            files |= stock_link("pio")[0]
        elif slow_link:
            source = (SHIPPED / "boards/polykybd.py").read_bytes()
            files["boards/polykybd.py"] = source.replace(b"460_800", b"9600")
        settings = probe_settings(board) | {"MINES_IDLE_SECONDS": 2, "MINES_IDLE_STYLE": style}
        settings["MINES_SAVE"] = "no"  # Or the menu would open on its question.
        pins = probe_pins(board)
        self.board = board
        self.keyboard = keyboard = EmulatedKeyboard(
            firmware, board, "left", settings, files, pins[:3]
        )
        self.run = keyboard.rig.run
        self.traces = {s: Trace(keyboard.rig, chip, pins) for s, chip in keyboard.chips.items()}
        self.far_cells = [n for n, k in keyboard.keys.items() if k.side == "right" and "," in n]
        self.near_cells = [n for n, k in keyboard.keys.items() if k.side == "left" and "," in n]

    def __enter__(self):
        self.keyboard.run_until(lambda: all(t.passes for t in self.traces.values()), 20_000)
        return self

    def __exit__(self, *exception):
        self.keyboard.rig.close()
        console = self.keyboard.usb.console
        assert not re.search("Traceback|going on without|not enough", console), console[-1500:]

    def rest(self):
        """Until idle, and on through the loading and the fade."""
        self.run(2000 + 3800)

    def start(self):
        layer, key = MINES_KEYS[self.board]
        self.keyboard.switch(layer, True)
        self.run(100)
        self.keyboard.hold(key, 100)
        self.keyboard.switch(layer, False)
        self.run(SWITCH_MS)

    def play(self):
        """Flags, ripples and a loss on both halves, then Hide and a change of layer."""
        keyboard = self.keyboard
        for cells in (self.near_cells, self.far_cells):
            keyboard.hold(cells[0], 450)
            keyboard.hold(cells[len(cells) // 2 + 2], 80, then=700)
            keyboard.hold("counter", 450, then=400)
            for cell in cells[::2]:
                keyboard.hold(cell, 50, then=50)
            keyboard.hold("new", 60, then=SETTLE_MS)
        keyboard.hold("6,1", 100, then=800)  # So that the next start has a board to bring back.
        keyboard.hold("hide", 60, then=SETTLE_MS)
        keyboard.hold(MINES_KEYS[self.board][0], 150, then=150)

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

    def response_ms(self, cells, side):
        """From the release of a closed cell to the first change on its own half."""
        delays = []
        for cell in cells[1:10:3]:
            self.keyboard.hold("new", 60, then=SETTLE_MS)
            self.keyboard.switch(cell, True)
            self.run(200)
            seen, changes = self.watch(cell, False, 100)
            delays.append(changes[side][0] - seen)
            self.run(600)
        return median(delays)

    def redraw_ms(self, changes):
        """From the first picture's first byte to the last one's last."""
        return changes[-1] - changes[0] + PICTURE_MS

    def swap_pictures(self):
        """Hide a game that is under way, then bring it back."""
        keyboard, (layer, key) = self.keyboard, MINES_KEYS[self.board]
        keyboard.hold("new", 60, then=SETTLE_MS)
        keyboard.hold("6,1", 100, then=800)
        keyboard.switch("hide", True)
        self.run(60)
        legends = self.watch("hide", False)
        keyboard.switch(layer, True)
        self.run(200)
        board = self.watch(key, True, 500)
        keyboard.switch(key, False)
        keyboard.switch(layer, False)
        self.run(100)
        return legends, board

    def work(self):
        passes = [entry for trace in self.traces.values() for entry in trace.passes]
        return {
            "work_ms": max(ms for ms, imported, _ in passes if not imported),
            "collection_ms": self.traces["left"].longest_gap_ms,
            "loading_ms": max(ms for ms, imported, _ in passes if imported),
        }

    def _changes(self, side):
        if self.keyboard.chains:
            return self.keyboard.pixel_times[side]
        frames = self.keyboard.leds[side].frames
        return [ms for (_, old), (ms, new) in zip(frames, frames[1:], strict=False) if new != old]


def measure_game(firmware, board):
    with Scene(firmware, board) as scene:
        scene.rest()
        seen, _ = scene.watch(HYPER[board], True, 1500)
        start_ms = scene.traces["left"].loaded_at - seen - 1000
        scene.keyboard.switch(HYPER[board], False)
        scene.run(100)
        scene.play()
        scene.start()
        scene.keyboard.hold("new", 60, then=400)  # Through the loading of the dealer.
        figures = scene.work() | {"start_ms": start_ms}
        figures["near_ms"] = scene.response_ms(scene.near_cells, "left")
        figures["far_ms"] = scene.response_ms(scene.far_cells, "right")
        (_, legends), (seen, picture) = scene.swap_pictures()
        figures["picture_ms"] = picture["right"][-1] - seen
        if scene.keyboard.chains:
            figures["legends_ms"] = scene.redraw_ms(legends["left"])
            figures["board_ms"] = scene.redraw_ms(picture["left"])
        return figures


def measure_other_screens(firmware, board):
    with Scene(firmware, board) as scene:
        scene.rest()
        scene.keyboard.hold(HYPER[board], 1200, then=SWITCH_MS)
        tour = Tour(scene.keyboard, tab_ms=700)  # The probe's collections slow the drawing.
        tour.open_menu()
        tour.every_tab()
        tour.choose_game(1)
        tour.title()
        for stars in (1, 3):
            tour.run(stars)
            scene.keyboard.hold("new", 60, then=SWITCH_MS)
        figures = scene.work()
        for name, key in (
            ("menu_ms", "level"),
            ("back_ms", f"{tour.columns // 2 - 1},{tour.rows - 1}"),
        ):
            scene.keyboard.switch(key, True)
            scene.run(60)
            seen, changes = scene.watch(key, False, SWITCH_MS)
            figures[name] = changes["left"][-1] - seen
        return figures


def measure_slow_link(firmware, board):
    with Scene(firmware, board, slow_link=True) as scene:
        scene.rest()
        scene.start()
        _, (seen, picture) = scene.swap_pictures()
        return {"picture_ms": picture["right"][-1] - seen}


def measure_idle_style(firmware, board, style):
    with Scene(firmware, board, style) as scene:
        scene.rest()
        scene.keyboard.hold("1,1", 60, then=SETTLE_MS)
        return scene.work()
