"""What the probe's pins say about one chip."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from kmk_mines_desktop.builder.linked import names
from kmk_mines_desktop.paths import SHIPPED

CHIP_FILES = Path(__file__).parent / "chip"


class Pins(NamedTuple):
    in_pass: int
    work: int
    event: int
    quiet: int


def probe_pins(board):
    return Pins(18, 19, 20, 21) if board == "corne" else Pins(17, 23, 25, 29)


def chip_script(name):
    """In it, `our_step` stands for whatever the build has made of the module's name `step`."""
    code = (CHIP_FILES / name).read_text()
    return re.sub(r"\bour_(\w+)", lambda word: names().get(word[1], word[1]), code).encode()


def probed_files(board, module="Mines"):
    """The shipped code.py under the probe, with Mines or without."""
    code = "import probe\n" + (SHIPPED / "code.py").read_text()
    files = {"probe.py": chip_script("probe.py")}
    if board.startswith("plain"):
        files["boards/__init__.py"] = chip_script("plain.py")
    if module is None:
        code = code.replace("from kmk_mines import Mines", "")
        code = code.replace("keyboard.modules.append(Mines())", "")
    return files | {"code.py": code.encode()}


def probe_settings(board):
    return {"BENCH_PINS": " ".join(map(str, probe_pins(board)))}


def read_figures(rig, max_ms):
    return ast.literal_eval(rig.run_until(">>", max_ms).split("<<")[-1][:-2].strip())


class Trace:
    def __init__(self, rig, chip, pins):
        self.passes = []  # Mines' milliseconds in each pass, and whether it loaded.
        self.events = []  # When KMK saw each key event, and when it sent the report.
        self._rig, self._chip, self._pins = rig, chip, pins
        self.longest_gap_ms = 0  # Between passes, which is where the probe collects garbage.
        self._pass_ended = float("inf")
        self.loaded_at = 0  # The end of the latest pass that loaded.
        self._marker_ms = None  # What a marker costs by itself.
        self._in_pass = self._quiet = False
        self._work_began = self._work = 0
        chip.on_pin(self._take_edge)
        self.set_quiet(False)

    def set_quiet(self, quiet):
        self._quiet = quiet
        self._chip.drive(self._pins.quiet, quiet)

    def figures_at_boot(self):
        self._chip.set_terminal(True)
        self._chip.type("?")
        return read_figures(self._rig, 3000)

    def _take_edge(self, ms, pin, level):
        if pin == self._pins.in_pass:
            self._in_pass = level
            if level:
                self._work = 0
                self.longest_gap_ms = max(self.longest_gap_ms, ms - self._pass_ended)
            elif not self._quiet:
                self.passes.append([self._work, False, ms])
            self._pass_ended = ms
        elif pin == self._pins.event:
            if level:
                self.events.append([ms, None])
            else:
                self.events[-1][1] = ms
        elif pin == self._pins.work and level:
            self._work_began = ms
        elif pin == self._pins.work and self._in_pass:
            self._work += ms - self._work_began - self._marker_ms
        elif pin == self._pins.work and self._marker_ms is None:
            self._marker_ms = ms - self._work_began
        elif pin == self._pins.work:
            self.loaded_at = ms
            if self.passes and not self._quiet:
                self.passes[-1][1] = True
