"""A page that is read more than played: a banner of eight keys, and items in columns below it.

An item is two keys, one above the other. The caption names the item that was last pressed, so a
player with only an OLED can feel the way: a hold reads an item, and only a tap acts on it.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.core.frame import HIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.core.frame import Frame
    from kmk_mines.core.grid import Grid

WIDTH = const(8)  # The narrowest grid: the banner's length, and the most items.

# Such a page's faces, after the blank and Hide.
EMPTY = const(2)
TITLE = const(3)
LEVEL = const(4)
BANNER = const(5)  # For each key: plain, then lit.
ITEMS = const(BANNER + 2 * WIDTH)  # For each: upper and lower, then the same when it is chosen.


class Panel:
    def __init__(self, grid: Grid, frame: Frame, shift: int = 0) -> None:
        """`shift` moves the banner off the middle, to the left."""
        self.focus = 0
        self._frame = frame
        self._grid = grid
        self._banner = max(0, (grid.columns - WIDTH) // 2 - shift)
        self._top = min(grid.rows - 2, 2)  # The home row, on most keyboards.
        self._first = self._count = self._chosen = 0

    def paint(self, page: int, count: int, chosen: int, lit: int) -> None:
        """`chosen` has a bit for each item, and `lit` for each key of the banner."""
        frame, slots = self._frame, self._grid.slots
        columns = self._grid.columns
        frame.turn_to(page)
        faces = frame.faces
        self._first = self._top * columns + (columns - count) // 2
        self._count, self._chosen = count, chosen
        for slot in slots:
            faces[slot] = EMPTY
        for index in range(WIDTH):
            faces[slots[self._banner + index]] = BANNER + 2 * index + (lit >> index & 1)
        for index in range(count):
            face = faces[slots[self._first + index]] = self._face(index)
            faces[slots[self._first + index + columns]] = face + 1
        faces[self._grid.hide] = HIDE
        faces[self._grid.level] = LEVEL
        self.point(self.focus)

    def point(self, index: int) -> None:
        """Put an item into the caption, unless it is -1."""
        if index >= 0:
            self.focus = index
            self._frame.caption[:] = bytes((TITLE, self._face(index), self._face(index) + 1))
            self._frame.touch()

    def item_at(self, slot: int) -> int:
        cell = self._grid.cell_at(slot) - self._first
        row, index = divmod(cell, self._grid.columns)
        return index if 0 <= row < 2 and index < self._count else -1

    def banner_at(self, slot: int) -> int:
        index = self._grid.cell_at(slot) - self._banner
        return index if 0 <= index < WIDTH else -1

    def _face(self, index: int) -> int:
        return ITEMS + 4 * index + 2 * (self._chosen >> index & 1)
