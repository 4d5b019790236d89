"""Key scripts: one step a line, played on the simulator's virtual clock."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.show.key_names import find_slot
from kmk_mines_desktop.show.picture import save_picture
from kmk_mines_desktop.sim.knobs import find_knobs
from kmk_mines_desktop.sim.simulator import Simulator

_TAP_MS = 60
_CLICK_MS = 20
_LONGEST_WAIT_MS = 24 * 3_600_000
_FORMS = {
    "down": "down KEY",
    "up": "up KEY",
    "tap": "tap KEY",
    "hold": "hold KEY MS",
    "turn": "turn KNOB CLICKS",
    "wait": "wait MS",
    "restart": "restart",
    "show": "show",
    "png": "png FILE",
}

Step = Callable[[], None]


class Player:
    def __init__(self, simulator: Simulator, show: Step) -> None:
        self._simulator = simulator
        self._show = show

    def play(self, lines: Iterable[str], source: str = "script") -> None:
        """Each line is played before the next is read, so a program can answer what it sees."""
        for number, line in enumerate(lines, 1):
            try:
                self._play_line(line.strip())
            except UserError as error:
                raise UserError(f"{source}, line {number}: {error}") from None

    def _play_line(self, line: str) -> None:
        if not line or line.startswith("#"):
            return
        simulator = self._simulator
        slot = partial(find_slot, simulator)
        word, *arguments = line.split()
        match word.lower(), arguments:
            case "down", [key]:
                simulator.switch(slot(key), True)
            case "up", [key]:
                simulator.switch(slot(key), False)
            case "tap", [key]:
                self._hold(slot(key), _TAP_MS)
            case "hold", [key, ms]:
                self._hold(slot(key), _milliseconds(ms))
            case "turn", [knob, clicks]:
                self._turn(knob, _clicks(clicks))
            case "wait", [ms]:
                simulator.wait(_milliseconds(ms))
            case "restart", []:
                simulator.restart()
            case "show", []:
                self._show()
            case "png", [_, *_]:
                save_picture(simulator, Path(line[len(word) :].strip()))
            case known, _ if known in _FORMS:
                raise UserError(f"expected '{_FORMS[known]}', not '{_shorten(line)}'")
            case _:
                raise UserError(f"unknown step '{_shorten(word)}': use {', '.join(_FORMS)}")

    def _hold(self, slot: int, ms: int) -> None:
        self._simulator.switch(slot, True)
        self._simulator.wait(ms)
        self._simulator.switch(slot, False)
        self._simulator.wait(_TAP_MS)

    def _turn(self, name: str, clicks: int) -> None:
        knobs = find_knobs(self._simulator.halves.values())
        if name not in map(str, range(len(knobs))):
            known = f"its knobs are 0 to {len(knobs) - 1}" if knobs else "its keymap has none"
            raise UserError(f"this keyboard has no knob '{_shorten(name)}': {known}")
        knob = knobs[int(name)]
        for _ in range(abs(clicks) * knob.steps_a_click):
            knob.step(clicks > 0)
            self._simulator.wait(-(-_CLICK_MS // knob.steps_a_click))


def _clicks(text: str) -> int:
    if re.fullmatch(r"[-+]?[0-9]{1,3}", text):
        return int(text)
    raise UserError(f"'{_shorten(text)}' is not a whole number of clicks from -999 to 999")


def _milliseconds(text: str) -> int:
    if text.isascii() and text.isdigit() and len(text) < 20 and int(text) <= _LONGEST_WAIT_MS:
        return int(text)
    raise UserError(
        f"'{_shorten(text)}' is not a whole number of milliseconds from 0 to {_LONGEST_WAIT_MS}"
    )


def _shorten(text: str) -> str:
    text = "".join(letter if letter.isprintable() else "?" for letter in text[:61])
    return text if len(text) <= 60 else text[:57] + "..."
