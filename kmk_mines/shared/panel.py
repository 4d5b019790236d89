"""A panel is a page of words: a banner of eight keys, and items in columns below it.

An item is two keys, one above the other. The caption names the key that is down, so a player
with only an OLED can feel the way.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.shared.header import HIDE_FACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.stage.frame import Frame
    from kmk_mines.stage.grid import Grid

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
        self._chosen = 0
        self._columns: list[int] = []  # Of the items.

    def paint(self, page: int, count: int, chosen: int, lit: int, shift: int = 0) -> None:
        """`chosen` has a bit for each item, and `lit` for each key of the banner.

        `shift` moves the items off the middle, to the right.
        """
        frame, slots = self._frame, self._grid.slots
        columns = self._grid.columns
        frame.turn_to(page)
        faces = frame.faces
        below = (self._top + 1) * columns
        free = [x for x in range(columns) if slots[below + x] not in self._grid.blind]
        first = (len(free) - count) // 2 + shift
        self._columns, self._chosen = free[first : first + count], chosen
        for slot in slots:
            faces[slot] = EMPTY
        for index in range(WIDTH):
            faces[slots[self._banner + index]] = BANNER + 2 * index + (lit >> index & 1)
        for index, x in enumerate(self._columns):
            face = faces[slots[below - columns + x]] = self._face(index)
            faces[slots[below + x]] = face + 1
        faces[self._grid.hide] = HIDE_FACE
        faces[self._grid.level] = LEVEL
        self.point(self.focus)

    def point(self, index: int) -> None:
        """Put an item into the caption, unless it is -1."""
        if index >= 0:
            self.focus = index
            self._frame.caption[:] = self._caption(index)
            self._frame.touch()

    def item_at(self, slot: int) -> int:
        y, x = divmod(self._grid.cell_at(slot), self._grid.columns)
        return self._columns.index(x) if 0 <= y - self._top < 2 and x in self._columns else -1

    def banner_at(self, slot: int) -> int:
        index = self._grid.cell_at(slot) - self._banner
        return index if 0 <= index < WIDTH else -1

    def name(self, slot: int) -> bytes:
        if self.item_at(slot) >= 0:
            return self._caption(self.item_at(slot))
        return bytes((self._frame.faces[slot], 0, 0)) if self.banner_at(slot) >= 0 else b""

    def _caption(self, index: int) -> bytes:
        return bytes((TITLE, self._face(index), self._face(index) + 1))

    def _face(self, index: int) -> int:
        return ITEMS + 4 * index + 2 * (self._chosen >> index & 1)
