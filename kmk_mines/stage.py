"""This half's outputs, and the telling of each change of mode or look to them."""

from __future__ import annotations

from kmk_mines.frame import LANGUAGE, MINES, MODE, THEME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.frame import Frame
    from kmk_mines.protocols import Output
    from kmk_mines.sheet import Sheet


class Stage:
    def __init__(self, frame: Frame, sheet: Sheet) -> None:
        self.on_keys: list[Output] = []  # Under the fingers, so they draw before the game thinks.
        self.beside_keys: list[Output] = []
        self.sheet = sheet
        self.mode = self._look = -1
        self._frame = frame

    def draw_keys(self, now: int) -> bool:
        frame = self._frame
        header = frame.header
        look = header[THEME] << 6 | header[LANGUAGE]
        if header[MODE] != self.mode or look != self._look:
            self.mode = header[MODE]
            self._look = look
            if self.mode >= MINES:
                self.sheet.turn(header)
            for output in self.on_keys + self.beside_keys:
                self.begin(output, now)
            return True
        for output in self.on_keys:
            if output.draw(frame, now):
                return True
        return False

    def draw_beside(self, now: int) -> bool:
        for output in self.beside_keys:
            if output.draw(self._frame, now):
                return True
        return False

    def begin(self, output: Output, now: int) -> None:
        output.begin(self._frame, self.sheet if self.mode >= MINES else None, now)

    def close(self) -> None:
        """Put every output away, even if some of them fail."""
        for output in self.on_keys + self.beside_keys:
            try:
                output.close()
            except Exception:
                continue
