"""An exact referee: what a perfect logician can prove. It shares no code with the game.

The logician sees the open numbers and the mine count, and opens a cell only if it is safe in
every layout that fits both. Opening a cell never hides anything, so the order does not matter.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cache, reduce
from operator import or_
from textwrap import wrap


@cache
def neighbours(columns, rows):
    points = [divmod(cell, columns) for cell in range(columns * rows)]
    return [
        frozenset(other for other, (v, u) in enumerate(points) if max(abs(x - u), abs(y - v)) == 1)
        for y, x in points
    ]


class Field:
    """A board with its mines. Cells are numbered in reading order."""

    def __init__(self, columns, rows, mines):
        self.columns = columns
        self.around = neighbours(columns, rows)
        self.cells = frozenset(range(columns * rows))
        self.mines = frozenset(mines)
        self.safe = self.cells - self.mines
        self.numbers = [len(cells & self.mines) for cells in self.around]

    def __str__(self):
        marks = "".join("*" if cell in self.mines else "." for cell in range(len(self.cells)))
        return "\n".join(wrap(marks, self.columns))

    def opened_by(self, tap):
        opened, waiting = set(), {tap}
        while waiting:
            cell = waiting.pop()
            opened.add(cell)
            if not self.numbers[cell]:
                waiting |= self.around[cell] - opened
        return opened

    def fewest_taps(self):
        """The board's 3BV: one tap for each empty area, and one for each number outside them."""
        closed, taps = set(self.safe), 0
        for cell in sorted(self.safe, key=self.numbers.__getitem__):
            if cell in closed:
                closed -= self.opened_by(cell)
                taps += 1
        return taps

    def is_fair(self, first):
        if first in self.mines:
            return False
        opened = {first}
        while opened != self.safe:
            proved = self._plainly_safe(opened) or self.provably_safe(opened)
            if not proved:
                return False
            opened |= proved
        return True

    def proves_safe(self, opened, cell):
        return cell in self._plainly_safe(opened) or cell in self.provably_safe(opened)

    def provably_safe(self, opened, clues=None, knows_the_count=True):
        """The closed cells that hold a mine in no layout that fits what is showing.

        With `clues`, the numbers of all other open cells are covered.

        Layouts are built cell by cell from left to right. Partial ones that leave every number
        lacking the same are merged, keeping for each total the cells that any of them mined.
        """
        closed = sorted(self.cells - opened, key=lambda cell: cell % self.columns)
        clues = [
            cell for cell in (opened if clues is None else clues) if self.around[cell] - opened
        ]
        room = [len(self.around[clue] - opened) for clue in clues]
        layouts = {tuple(self.numbers[clue] for clue in clues): {0: 0}}
        for cell in closed:
            touched = [index for index, clue in enumerate(clues) if cell in self.around[clue]]
            for index in touched:
                room[index] -= 1
            layouts = _extend(layouts, cell, touched, room)
        [by_total] = layouts.values()
        suspects = by_total[len(self.mines)] if knows_the_count else reduce(or_, by_total.values())
        return {cell for cell in closed if not suspects >> cell & 1}

    def _plainly_safe(self, opened):
        """What single numbers prove. It only spares most calls of the exact search."""
        closed = {cell: self.around[cell] - opened for cell in opened}
        mines = set().union(*(c for cell, c in closed.items() if len(c) == self.numbers[cell]))
        return set().union(
            *(c - mines for cell, c in closed.items() if len(c & mines) == self.numbers[cell])
        )


def certainly_safe(rows, count):
    """What can be proved from rows as `kmk-mines run` prints them."""
    shown = "".join(rows).replace(".", "0")
    field = Field(len(rows[0]), len(rows), range(count))  # Only the number of mines is used.
    field.numbers = [int(face) if face.isdigit() else None for face in shown]
    opened = {cell for cell, face in enumerate(shown) if face.isdigit()}
    return field._plainly_safe(opened) or field.provably_safe(opened)


def _extend(layouts, cell, touched, room):
    extended = defaultdict(lambda: defaultdict(int))
    for lacking, by_total in layouts.items():
        for mine in 0, 1:
            if all(0 <= lacking[index] - mine <= room[index] for index in touched):
                after = list(lacking)
                for index in touched:
                    after[index] -= mine
                merged = extended[tuple(after)]
                for total, suspects in by_total.items():
                    merged[total + mine] |= suspects | mine << cell
    return extended
