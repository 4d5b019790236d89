"""Both halves as one grid. Cells are numbered in reading order, and the edges do not wrap."""

from __future__ import annotations


class Grid:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.size = columns * rows
        # One table for all cells takes a quarter of the RAM of one object each.
        self._table = b"".join([self._find_around(cell) for cell in range(self.size)])

    def around(self, cell: int) -> bytes:
        at = cell * 9
        return self._table[at + 1 : at + 1 + self._table[at]]

    def _find_around(self, cell: int) -> bytes:
        """Their count, the neighbours, and padding."""
        row, column = divmod(cell, self.columns)
        cells = [
            y * self.columns + x
            for y in range(max(row - 1, 0), min(row + 2, self.rows))
            for x in range(max(column - 1, 0), min(column + 2, self.columns))
            if x != column or y != row
        ]
        return bytes([len(cells)] + cells + [0] * (8 - len(cells)))
