"""Both halves as one map: which key is which cell or control, and which cells touch.

Cells are numbered in reading order. The halves' inner columns touch, and the edges do not wrap.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_ENTRY = const(10)  # For each cell: where its neighbours beside it end, where all do, and which.


class Grid:
    def __init__(
        self,
        rows: Sequence[Sequence[int]],
        controls: Sequence[int],
        spare: Sequence[int] = (),
        gap: int = 0,
        blind: Sequence[int] = (),
    ) -> None:
        """All are slots. `spare` has the keys for a note and for Menu, if there are any.

        `gap` is how many columns the left half of a split has. The `blind` keys have no display,
        among keys that have them.
        """
        self.columns = columns = len(rows[0])
        self.rows = len(rows)
        self.size = size = columns * len(rows)
        self.gap = gap
        self.blind = blind
        self.slots = bytes([slot for row in rows for slot in row])  # By cell.
        self.controls = bytes(controls)
        self.hide, self.counter, self.level, self.new = controls
        self.note, self.menu = spare or (self.counter, self.level)
        # Made whole and then filled: joining pieces would fragment the heap.
        self._table = table = bytearray(size * _ENTRY)
        for cell in range(size):
            first = cell * _ENTRY
            end = first + 2
            # Right, up, down and left, then the corners: each as a step from -1 to 1, plus 1.
            for across, down in zip(b"\2\1\1\0\0\2\0\2", b"\1\0\2\1\0\0\2\2"):
                x, y = cell % columns + across - 1, cell // columns + down - 1
                if 0 <= x < columns and 0 <= y < len(rows):
                    table[end] = y * columns + x
                    end += 1
                    is_a_corner = across != 1 and down != 1
                    table[first + is_a_corner] = end - first

    def cell_at(self, slot: int) -> int:
        """-1 if that key is no cell."""
        return self.slots.find(bytes((slot,)))

    def beside(self, cell: int) -> bytearray:
        """The cells that share a side with it."""
        at = cell * _ENTRY
        return self._table[at + 2 : at + self._table[at]]

    def around(self, cell: int) -> bytearray:
        """The cells that share a side or a corner with it."""
        at = cell * _ENTRY
        return self._table[at + 2 : at + self._table[at + 1]]

    def within(self, steps: int, origin: int, cells: list[int]) -> list[int]:
        """Those that so many steps from the origin reach, going by sides and corners."""
        columns = self.columns
        left, right = origin % columns - steps, origin % columns + steps
        top, bottom = origin // columns - steps, origin // columns + steps
        return [c for c in cells if left <= c % columns <= right and top <= c // columns <= bottom]
