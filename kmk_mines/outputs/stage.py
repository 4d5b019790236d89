"""This half's outputs, and the telling of each change of mode or look to them."""

from __future__ import annotations

from kmk_mines.core.frame import LANGUAGE, MODE, THEME
from kmk_mines.core.modes import PLAYING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.core.frame import Frame
    from kmk_mines.outputs.sheet import Sheet
    from kmk_mines.protocols import Late, Output


class Stage:
    def __init__(self, frame: Frame, sheet: Sheet) -> None:
        self.frame = frame
        self.sheet = sheet
        self.on_keys: list[Output] = []  # Under the fingers, so they draw before the game thinks.
        self.beside_keys: list[Output] = []
        self.console: Late[Output] | None = None  # It joins those once a terminal is open.
        self.shows_all = False  # Whether this half alone shows every cell, without a terminal.
        self.mode = self._look = -1

    def is_behind(self) -> bool:
        return self.frame.header[MODE] != self.mode

    def draw_keys(self, now: int) -> bool:
        frame = self.frame
        header = frame.header
        look = header[THEME] << 6 | header[LANGUAGE]
        if header[MODE] != self.mode or look != self._look:
            self.mode = header[MODE]
            self._look = look
            if self.mode >= PLAYING:
                self.sheet.turn(header)
            for output in self.on_keys + self.beside_keys:
                self._begin(output, now)
            return True
        for output in self.on_keys:
            if output.draw(frame, now):
                return True
        return False

    def draw_beside(self, now: int) -> bool:
        for output in self.beside_keys:
            if output.draw(self.frame, now):
                return True
        return False

    def open_the_console(self, now: int) -> bool:
        """Return whether that took any work."""
        console = self.console
        worked = bool(console and console.step())
        if worked and console and console.value:
            self.beside_keys.append(console.value)
            self._begin(console.value, now)
        return worked

    def close_the_console(self) -> None:
        if self.console and self.console.value:
            self.beside_keys.remove(self.console.value)
            self.console.drop()

    def close(self) -> None:
        """Put every output away, even if some of them fail."""
        for output in self.on_keys + self.beside_keys:
            try:
                output.close()
            except Exception:
                continue

    def _begin(self, output: Output, now: int) -> None:
        output.begin(self.frame, self.sheet if self.mode >= PLAYING else None, now)
