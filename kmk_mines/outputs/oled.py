"""A status OLED as an output: the whole board, and the readouts beside or below it.

displayio sends the box around all changes and blocks meanwhile, so one tile changes a pass.
"""

from __future__ import annotations

from kmk_mines.frame import NO_FACE
from kmk_mines.sheet import ICON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Group, TileGrid

    from kmk_mines.adapter.oled_loan import OledLoan
    from kmk_mines.frame import Frame
    from kmk_mines.layout import Layout
    from kmk_mines.sheet import Sheet

_FIRST_LETTER = 32


class Oled:
    def __init__(
        self,
        loan: OledLoan,
        layout: Layout,
        group: Group,
        left: TileGrid,
        right: TileGrid,
        text: TileGrid,
    ) -> None:
        self.slots = layout.cell_slots() + bytes(layout.controls)
        self.shown = bytearray(len(self.slots))
        self._loan = loan
        self._layout = layout
        self._group, self._left, self._right, self._text = group, left, right, text
        self._sheet: Sheet | None = None
        self._stale: list[tuple[TileGrid, int, int]] = []  # Each with its place and its tile.
        self._readouts: tuple[bytes, bytes] | None = None
        self._showing = False
        self._seen = self._marked = -1

    def begin(self, frame: Frame, sheet: Sheet | None, now: int) -> None:
        self._sheet = sheet
        self._stale.clear()
        self.shown[:] = bytes((NO_FACE,)) * len(self.shown)
        self._readouts = None
        self._seen = -1

    def draw(self, frame: Frame, now: int) -> bool:
        sheet = self._sheet
        if not (sheet or self._showing):
            return False
        if not sheet:
            self.close()
        elif not self._showing:
            self._showing = True
            self._loan.take(self._group)
        elif self._seen != frame.changes or self._marked != frame.pressed:
            self._seen = frame.changes
            self._plan_cells(frame, sheet)
        elif self._stale:
            grid, place, tile = self._stale.pop(0)
            grid[place] = tile
            self._loan.display.refresh()
        elif not self._plan_readouts(frame, sheet):
            self._loan.keep_bright()
            return False
        return True

    def close(self) -> None:
        self._showing = False
        self._loan.give_back()

    def _plan_cells(self, frame: Frame, sheet: Sheet) -> None:
        faces, shown, slots = frame.faces, self.shown, self.slots
        marks = (frame.pressed, self._marked) if frame.pressed != self._marked else ()
        for index in range(len(slots) - len(self._layout.controls)):
            slot = slots[index]
            if faces[slot] != shown[index] or slot in marks:
                shown[index] = faces[slot]
                self._plan_cell(index, faces[slot] + sheet.count * (slot == frame.pressed))
                if slot not in marks and len(self._stale) % 8 == 0:  # Enough for one pass.
                    self._seen = -1
                    return
        self._marked = frame.pressed

    def _plan_cell(self, cell: int, tile: int) -> None:
        left = self._left
        y, x = divmod(cell, self._layout.columns)
        grid, x = (left, x) if x < left.width else (self._right, x - left.width)
        self._stale.append((grid, y * grid.width + x, tile))

    def _plan_readouts(self, frame: Frame, sheet: Sheet) -> bool:
        """The counter, the level, and then the frame's note or else the new key."""
        controls = bytes([frame.faces[slot] for slot in self._layout.controls])
        faces = controls[1:3] + bytes((frame.note or controls[3],))
        if self._readouts == (faces + controls, frame.header):
            return False
        self._readouts = faces + controls, bytes(frame.header)
        self.shown[-len(controls) :] = controls
        grid = self._text
        width = grid.width // len(faces) if grid.height == 1 else grid.width
        for line, face in enumerate(faces):
            icon, text = sheet.record(face)[ICON], sheet.text(face, frame)
            text = chr(icon) + text if icon else text
            text = text if len(text) <= width else text.replace(" ", "")
            for column in range(width):
                tile = ord(text[column]) - _FIRST_LETTER if column < len(text) else 0
                if grid[line * width + column] != tile:
                    self._stale.append((grid, line * width + column, tile))
        return True
