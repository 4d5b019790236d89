"""Finds the numbers that prove a cell of Mines safe. Flags prove nothing.

It reasons from one number, from two that share cells, and from the count of mines. Those include
every step that the keyboard's hints take, so each hint has a proof.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from kmk_mines_desktop.monitor.position import Position


class Proof(NamedTuple):
    cell: int
    clues: frozenset[int]  # Open cells. Without any one of them, these steps would fail.
    needs_the_count: bool


@lru_cache(8)
def prove(position: Position, cell: int) -> Proof | None:
    """Near numbers are preferred to far ones, and any numbers to the count."""
    nearest_first = sorted(_clues(position), key=lambda clue: _distance(position, cell, clue))
    for needs_the_count in (False, True):
        clues: list[int] = []
        for clue in nearest_first:
            clues.append(clue)
            if cell in _safe_cells(position, clues, needs_the_count):
                return Proof(cell, _fewest(position, cell, clues, needs_the_count), needs_the_count)
    return None


@lru_cache(8)
def prove_a_move(before: Position, lost: Position) -> Proof | None:
    """Of the safe move nearest to the mine that was hit. The losing tap may have opened others."""
    hit = min(lost.cells_with("X"))
    safe = _safe_cells(before, _clues(before), True)
    moves = sorted(safe, key=lambda cell: (cell in lost.opened, _distance(lost, hit, cell), cell))
    return prove(before, moves[0]) if moves else None


def _fewest(position: Position, cell: int, clues: list[int], counts: bool) -> frozenset[int]:
    kept = set(clues)
    for clue in reversed(clues):
        if cell in _safe_cells(position, kept - {clue}, counts):
            kept.remove(clue)
    return frozenset(kept)


def _safe_cells(position: Position, clues: Iterable[int], counts: bool) -> set[int]:
    closed = set(range(len(position.letters))) - position.opened
    numbers = [
        (_around(position.columns, len(position.letters), clue) & closed, _number(position, clue))
        for clue in clues
    ]
    safe: set[int] = set()
    mines: set[int] = set()
    while True:
        known = len(safe) + len(mines)
        facts = [(cells - safe - mines, count - len(cells & mines)) for cells, count in numbers]
        facts = [(cells, count) for cells, count in facts if cells]
        pairs = [(one, other) for one, other in combinations(facts, 2) if one[0] & other[0]]
        # One number alone is a pair whose other half says nothing.
        for pair in [*pairs, *((fact, (frozenset[int](), 0)) for fact in facts)]:
            for (cells, count), (others, other_count) in (pair, pair[::-1]):
                if count - other_count == len(cells - others):
                    mines |= cells - others
                    safe |= others - cells
        if counts and len(mines) == position.mines:
            return closed - mines
        if len(safe) + len(mines) == known:
            return safe


def _clues(position: Position) -> list[int]:
    columns, size, opened = position.columns, len(position.letters), position.opened
    return [cell for cell in sorted(opened) if _around(columns, size, cell) - opened]


def _number(position: Position, cell: int) -> int:
    return int(position.letters[cell].replace(".", "0"))


def _distance(position: Position, cell: int, other: int) -> int:
    (y, x), (other_y, other_x) = divmod(cell, position.columns), divmod(other, position.columns)
    return (x - other_x) ** 2 + (y - other_y) ** 2


@cache
def _around(columns: int, size: int, cell: int) -> frozenset[int]:
    y, x = divmod(cell, columns)
    near = (c for c in range(size) if abs(c % columns - x) <= 1 and abs(c // columns - y) <= 1)
    return frozenset(near) - {cell}
