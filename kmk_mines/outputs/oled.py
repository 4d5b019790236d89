"""A status OLED as an output: the whole board, and the caption beside or below it.

displayio sends the box around all changes and blocks meanwhile, so one tile changes a pass.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.core.frame import NO_FACE
from kmk_mines.outputs.sheet import TILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from kmk_mines.core.frame import Frame
    from kmk_mines.core.grid import Grid
    from kmk_mines.outputs.sheet import Sheet
    from kmk_mines.protocols import Glass, Late

    Arrange = Callable[[tuple[int, int], Grid, int, Any], Any]

_FIRST_LETTER = const(32)
_LINES = const(3)
_EFFORT_PER_SLICE = const(30)  # In cells looked at.
_TILE_COST = const(6)


class Oled:
    def __init__(
        self, loan: Glass, grid: Grid, size: tuple[int, int], tiles: Late[Arrange]
    ) -> None:
        self.slots = grid.slots + grid.controls
        self.shown = bytearray(len(self.slots))
        self.group: Any = None  # The board's left half, its right half, and the caption.
        self._loan = loan
        self._grid = grid
        self._size = size
        self._tiles = tiles
        self._sheet: Sheet | None = None
        self._drawing: Iterator[None] | None = None
        self._showing = False
        self._seen = self._marked = -1
        self._arrange(0)

    def begin(self, frame: Frame, sheet: Sheet | None, now: int) -> None:
        self._sheet = sheet
        self.shown[:] = bytes((NO_FACE,)) * len(self.shown)
        self._seen = -1

    def draw(self, frame: Frame, now: int) -> bool:
        sheet = self._sheet
        if not sheet:
            was_showing = self._showing
            self.close()
            return was_showing
        if sheet.wordy != self._wordy:
            if not self._tiles.step():
                self._arrange(sheet.wordy)
        elif not self._showing:
            self._showing = True
            self._loan.take(self.group)
        elif self._seen != frame.changes or self._marked != frame.pressed:
            self._seen = frame.changes
            self._mark(frame.pressed)
            self._drawing = self._draw_changes(frame, sheet)
        elif self._drawing:
            for _ in self._drawing:
                return True
            self._drawing = None
        else:
            self._loan.keep_bright()
            return False
        return True

    def close(self) -> None:
        self._showing = False
        self._drawing = None
        self._loan.give_back()

    def _arrange(self, wordy: int) -> None:
        self.close()
        self._wordy = wordy
        font = self.group[2].bitmap if self.group else None
        self.group = self._tiles.get()(self._size, self._grid, wordy, font)
        self._tiles.drop()

    def _mark(self, pressed: int) -> None:
        for slot in (pressed, self._marked) if pressed != self._marked else ():
            index = self._grid.cell_at(slot & 255)
            if index >= 0:
                self.shown[index] = NO_FACE
        self._marked = pressed

    def _draw_changes(self, frame: Frame, sheet: Sheet) -> Iterator[None]:
        """Looking tiles up and sending one take turns, since a pass has no time for both."""
        faces, shown = frame.faces, self.shown
        slots = self.slots
        left, right = self.group[0], self.group[1]
        waiting: list[int] = []  # Each is index << 16 | face << 8 | tile.
        effort = 0
        for index in range(len(slots)):
            effort += 1
            face = faces[slots[index]]
            if face != shown[index]:
                effort += _TILE_COST
                # Tiles come in pairs: each is how the other looks under a finger.
                tile = sheet.record(face)[TILE] ^ (slots[index] == self._marked)
                waiting.append(index << 16 | face << 8 | tile)
            if effort >= _EFFORT_PER_SLICE or index == len(slots) - 1:
                effort = 0
                yield None
                while waiting:
                    job = waiting.pop()
                    shown[job >> 16] = job >> 8 & 255
                    y, x = divmod(job >> 16, self._grid.columns)
                    tiles = left if x < left.width else right
                    if y < left.height and self._put(
                        tiles, y * tiles.width + x % left.width, job & 255
                    ):
                        yield None
        yield from self._write_caption(frame, sheet)

    def _write_caption(self, frame: Frame, sheet: Sheet) -> Iterator[None]:
        lines: list[str] = []
        for face in frame.named or frame.caption:
            yield None
            text = sheet.text(face, frame, True)
            lines += text.split("\n") if text else ()
        tiles = self.group[2]
        width = tiles.width * tiles.height // _LINES
        place = 0
        for text in (lines[-_LINES:] + [""] * _LINES)[:_LINES]:
            yield None
            letters = (text if len(text) <= width else text.replace(" ", "")) + " " * width
            for letter in letters[:width]:
                if tiles[place] != ord(letter) - _FIRST_LETTER:
                    yield None
                    self._put(tiles, place, ord(letter) - _FIRST_LETTER)
                    yield None
                place += 1

    def _put(self, tiles: Any, place: int, tile: int) -> bool:
        if tiles[place] == tile:
            return False
        tiles[place] = tile
        self._loan.display.refresh()
        return True
