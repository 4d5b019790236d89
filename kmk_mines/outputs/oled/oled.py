"""A status OLED as an output: the whole board, and the caption beside or below it.

displayio sends the box around all changes and blocks meanwhile, so one tile changes a pass.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.outputs.oled.loan import OledLoan
from kmk_mines.outputs.oled.tiles import LINES, arrange
from kmk_mines.shared.header import NO_FACE
from kmk_mines.shared.sheet import TILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from kmk_mines.resident.loop import Loop
    from kmk_mines.shared.sheet import Sheet
    from kmk_mines.stage.frame import Frame
    from kmk_mines.stage.grid import Grid
    from kmk_mines.stage.stage import Stage
    from kmk_mines.survey.survey import Findings

_FIRST_LETTER = const(32)
_EFFORT_PER_SLICE = const(30)  # In cells looked at.
_TILE_COST = const(6)


def open_output(loop: Loop, found: Findings, stage: Stage) -> Oled:
    display, extension, names = found.oled
    rotation = int(found.settings["oled_rotation"] or display.rotation)
    size = display.width, display.height
    size = (size[1], size[0]) if (rotation - display.rotation) % 180 else size
    oled = Oled(OledLoan(display, extension, rotation, names), stage.grid, size)
    oled.group = arrange(size, stage.grid, 0, None)
    return oled


class Oled:
    def __init__(self, loan: OledLoan, grid: Grid, size: tuple[int, int]) -> None:
        self.slots = grid.slots + grid.controls
        self.shown = bytearray(len(self.slots))
        self.group: Any = None  # The board's left half, its right half, and the caption.
        self._loan = loan
        self._grid = grid
        self._size = size
        self._sheet: Sheet | None = None
        self._drawing: Iterator[None] | None = None
        self._showing = False
        self._seen = self._marked = -1
        self._is_panel = 0

    def begin(self, frame: Frame, sheet: Sheet | None, now: int) -> None:
        self._sheet = sheet
        self.shown[:] = bytes((NO_FACE,)) * len(self.shown)
        self._seen = -1

    def draw(self, frame: Frame, now: int) -> bool:
        sheet = self._sheet
        if not sheet:
            return False
        if sheet.is_panel != self._is_panel:
            self.close()
            self._is_panel = sheet.is_panel
            self.group = arrange(self._size, self._grid, sheet.is_panel, self.group[2].bitmap)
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
            self._loan.keep(self.group)
            return False
        return True

    def close(self) -> None:
        self._showing = False
        self._drawing = None
        self._loan.give_back()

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
        width = tiles.width * tiles.height // LINES
        place = 0
        for text in (lines[-LINES:] + [""] * LINES)[:LINES]:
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
