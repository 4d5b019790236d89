"""A status OLED as an output: the whole board, and the readouts beside or below it.

displayio sends the box around all changes and blocks meanwhile, so one tile changes a pass.
"""

from __future__ import annotations

from kmk_mines.frame import NO_FACE
from kmk_mines.sheet import ICON, NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from displayio import Group

    from kmk_mines.adapter.oled_loan import OledLoan
    from kmk_mines.frame import Frame
    from kmk_mines.layout import Layout
    from kmk_mines.sheet import Sheet

_FIRST_LETTER = 32
_READOUTS = 3  # The counter, the level, and the frame's note or else the new key.
_CELLS_A_PLAN = 8


class Oled:
    def __init__(self, loan: OledLoan, layout: Layout, group: Group) -> None:
        """The group holds the board's left half, its right half, and the readouts."""
        self.slots = layout.cell_slots() + bytes(layout.controls)
        self.shown = bytearray(len(self.slots))
        self._loan = loan
        self._layout = layout
        self._group = group
        self._grids: list[Any] = [group[0], group[1], group[2]]
        self._sheet: Sheet | None = None
        self._stale: list[int] = []  # Each is grid << 16 | place << 8 | tile.
        self._lines = [(0, 0)] * _READOUTS  # Each readout's face and its number.
        self._showing = self._readouts_stale = False
        self._seen = self._marked = -1

    def begin(self, frame: Frame, sheet: Sheet | None, now: int) -> None:
        self._sheet = sheet
        self._stale.clear()
        self.shown[:] = bytes((NO_FACE,)) * len(self.shown)
        self._lines = [(NO_FACE, 0)] * _READOUTS
        self._seen = -1

    def draw(self, frame: Frame, now: int) -> bool:
        sheet = self._sheet
        if not sheet:
            was_showing = self._showing
            self.close()
            return was_showing
        if not self._showing:
            self._showing = True
            self._loan.take(self._group)
        elif self._stale:
            job = self._stale.pop()
            self._grids[job >> 16][job >> 8 & 255] = job & 255
            self._loan.display.refresh()
        elif self._seen != frame.changes or self._marked != frame.pressed:
            self._seen = -1 if self._plan_cells(frame, sheet) else frame.changes
            self._readouts_stale = True
        elif self._readouts_stale:
            self._readouts_stale = self._plan_a_readout(frame, sheet)
        else:
            self._loan.keep_bright()
            return False
        return True

    def close(self) -> None:
        self._showing = False
        self._loan.give_back()

    def _plan_cells(self, frame: Frame, sheet: Sheet) -> bool:
        faces, shown = frame.faces, self.shown
        slots, pressed = self.slots, frame.pressed
        cells = self._layout.columns * self._layout.rows
        if pressed != self._marked:
            for slot in (pressed, self._marked):
                index = slots.find(bytes((slot & 255,)))
                if index >= 0:
                    shown[index] = NO_FACE
            self._marked = pressed
        for index in range(len(slots)):
            face = faces[slots[index]]
            if face != shown[index]:
                shown[index] = face
                if index < cells:
                    self._plan_cell(index, face + sheet.count * (slots[index] == pressed))
                    if len(self._stale) == _CELLS_A_PLAN:
                        break
        return bool(self._stale)

    def _plan_cell(self, cell: int, tile: int) -> None:
        y, x = divmod(cell, self._layout.columns)
        half = int(x >= self._grids[0].width)
        place = y * self._grids[half].width + x - half * self._grids[0].width
        self._stale.append(half << 16 | place << 8 | tile & 255)

    def _plan_a_readout(self, frame: Frame, sheet: Sheet) -> bool:
        for line in range(_READOUTS):
            face = frame.faces[self._layout.controls[line + 1]]
            face = frame.note or face if line == _READOUTS - 1 else face
            number = frame.number(sheet.record(face)[NUMBER] - 1) if face in sheet.numbered else 0
            if self._lines[line] != (face, number):
                self._lines[line] = face, number
                icon = sheet.record(face)[ICON]
                self._plan_text(line, (chr(icon) if icon else "") + sheet.text(face, frame))
                return True
        return False

    def _plan_text(self, line: int, text: str) -> None:
        grid = self._grids[2]
        width = grid.width // _READOUTS if grid.height == 1 else grid.width
        letters = (text if len(text) <= width else text.replace(" ", "")) + " " * width
        for place in range(line * width, (line + 1) * width):
            tile = ord(letters[place - line * width]) - _FIRST_LETTER
            if grid[place] != tile:
                self._stale.append(2 << 16 | place << 8 | tile)
