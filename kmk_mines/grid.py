"""Both halves as one grid. Cells are numbered in reading order, and the edges do not wrap."""

from __future__ import annotations


class Grid:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.size = columns * rows
        self.neighbours = tuple(self._around(cell) for cell in range(self.size))

    def distance(self, cell: int, other: int) -> int:
        """In steps, diagonal ones included."""
        columns = self.columns
        return max(abs(cell % columns - other % columns), abs(cell // columns - other // columns))

    def _around(self, cell: int) -> bytes:
        row, column = divmod(cell, self.columns)
        return bytes(
            y * self.columns + x
            for y in range(max(row - 1, 0), min(row + 2, self.rows))
            for x in range(max(column - 1, 0), min(column + 2, self.columns))
            if x != column or y != row
        )
