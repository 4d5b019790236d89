"""Both halves as one grid. Cells are numbered in reading order, and the edges do not wrap."""

from __future__ import annotations


class Grid:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.size = columns * rows
        # Nine bytes a cell: how many neighbours, then which. It is made whole and then filled,
        # since joining pieces would leave no gap in the heap wide enough for the result.
        self._table = bytearray(self.size * 9)
        for cell in range(self.size):
            self._list_around(cell)

    def around(self, cell: int) -> bytearray:
        at = cell * 9
        return self._table[at + 1 : at + 1 + self._table[at]]

    def _list_around(self, cell: int) -> None:
        table, at = self._table, cell * 9
        row, column = cell // self.columns, cell % self.columns
        for y in range(max(row - 1, 0), min(row + 2, self.rows)):
            for x in range(max(column - 1, 0), min(column + 2, self.columns)):
                if x != column or y != row:
                    table[at] += 1
                    table[at + table[at]] = y * self.columns + x
