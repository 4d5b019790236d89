"""What the probe's pins say about one chip."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from kmk_mines_desktop.builder.linked import names

CHIP_FILES = Path(__file__).parent / "chip"


class Pins(NamedTuple):
    in_pass: int
    event: int
    quiet: int


class Pass(NamedTuple):
    began: float
    ended: float

    @property
    def ms(self):
        return self.ended - self.began


def probe_pins(board):
    return Pins(18, 20, 21) if board == "corne" else Pins(17, 25, 29)


def chip_script(name):
    """In it, `our_step` stands for whatever the build has made of the module's name `step`."""
    code = (CHIP_FILES / name).read_text()
    return re.sub(r"\bour_(\w+)", lambda word: names().get(word[1], word[1]), code).encode()


def probed_files(keymap):
    return {"probe.py": chip_script("probe.py"), "code.py": b"import probe\n" + keymap}


def probe_settings(board):
    return {"BENCH_PINS": " ".join(map(str, probe_pins(board)))}


def read_figures(rig, max_ms):
    return ast.literal_eval(rig.run_until(">>", max_ms).split("<<")[-1][:-2].strip())


class Trace:
    def __init__(self, chip, pins):
        self.passes = []
        self.events = []  # When KMK saw each key event, and when it sent the report.
        self._chip, self._pins = chip, pins
        self._began = 0
        chip.on_pin(self._take_edge)
        self.set_quiet(False)

    def set_quiet(self, quiet):
        self._chip.drive(self._pins.quiet, quiet)

    def garbage(self):
        """Bytes a pass."""
        count = int.from_bytes(self._chip.nvm[:4], "little", signed=True)
        assert count >= 0, "the first quiet spell was too short, or held a collection"
        return count

    def since(self, ms):
        return [one for one in self.passes if one.began >= ms]

    def after_its_report(self, one):
        """A pass's length, less a key's way to the computer, which has a row of its own."""
        reports = [sent for seen, sent in self.events if one.began <= seen <= one.ended]
        return one.ended - max([one.began, *reports])

    def _take_edge(self, ms, pin, level):
        if pin == self._pins.in_pass and level:
            self._began = ms
        elif pin == self._pins.in_pass:
            self.passes.append(Pass(self._began, ms))
        elif pin == self._pins.event and level:
            self.events.append([ms, None])
        elif pin == self._pins.event:
            self.events[-1][1] = ms
