"""The page's picture of the computer: a text box, the latest reports, and a serial terminal."""

from collections import deque
from itertools import groupby
from typing import Any

import pyte

from kmk_mines_desktop.show.usages import describe_report, typed_text

_KEPT_CHARACTERS = 400
_KEPT_REPORTS = 12
_TERMINAL_SIZE = (100, 14)


class Computer:
    def __init__(self) -> None:
        self._typed = ""
        self._reports: deque[str] = deque(maxlen=_KEPT_REPORTS)
        self._keys_down: list[int] = []
        self._screen = pyte.Screen(*_TERMINAL_SIZE)
        self._screen.set_mode(pyte.modes.LNM)
        self._terminal = pyte.ByteStream(self._screen)
        self._lines: list[list[tuple[str, str]]] = []

    def take_console(self, data: bytes) -> None:
        self._terminal.feed(data)

    def take_reports(self, reports: list[list[int]], other_reports: int) -> None:
        for report in reports:
            for character in typed_text(self._keys_down, report):
                self._typed = self._typed[:-1] if character == "\b" else self._typed + character
            self._keys_down = report
            self._reports.append(describe_report(report))
        self._reports.extend(["mouse or media"] * min(other_reports, _KEPT_REPORTS))
        self._typed = self._typed[-_KEPT_CHARACTERS:]

    def state(self) -> dict[str, Any]:
        if self._screen.dirty:
            self._screen.dirty.clear()
            self._lines = [self._spans(line) for line in range(self._screen.lines)]
        return {"typed": self._typed, "reports": list(self._reports), "console": self._lines}

    def _spans(self, line: int) -> list[tuple[str, str]]:
        """Runs of text, each with its CSS classes."""
        cells = [self._screen.buffer[line][column] for column in range(self._screen.columns)]
        runs = groupby(cells, lambda cell: cell.fg + " reverse" * cell.reverse)
        return [(style, "".join(cell.data for cell in run)) for style, run in runs]
