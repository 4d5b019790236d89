"""What the tests and the survey ask of a deal and of a hint."""

from __future__ import annotations

from statistics import mean
from unittest.mock import patch

from kmk_mines.screens.mines.board import CLOSED, Board, mine_count
from kmk_mines.screens.mines.dealer import deal as deal_fair
from kmk_mines.screens.mines.hints import find_hint
from tests.grids import plain_grid

from .referee import Field

SPLIT72, SPLIT42 = (14, 4), (12, 3)
GRIDS = [(columns, rows) for rows in range(3, 6) for columns in range(8, 17)]

# The most slices that the fixed sequence needs, by grid.
FALLBACK_SLICES = dict.fromkeys(GRIDS, 26) | {SPLIT72: 13, SPLIT42: 14}

# Mean 3BV by level: of Simon Tatham's Mines, and of dealing at random and mending.
RIVALS = {
    SPLIT72: {1: (13.7, 12.9), 8: (19.3, 17.1), 12: (19.7, 15.8), 20: (6.6, 11.7), 30: (3.8, 7.5)},
    SPLIT42: {1: (9.4, 8.5), 5: (11.8, 10.2), 8: (10.7, 9.3), 12: (6.2, 7.5), 16: (3.2, 5.7)},
}


def required_3bv(grid, level):
    tatham, mending = RIVALS[grid][level]
    return max(0.9 * tatham, mending)


def cases(grid):
    """Every mine count that a level can have, with every first tap."""
    cells = grid[0] * grid[1]
    counts = range(mine_count(cells, 1), mine_count(cells, cells) + 1)
    return [(count, first) for count in counts for first in range(cells)]


def deal(grid, count, first, below, dealer=deal_fair):
    """Return the field and the number of slices it took."""
    mines = bytearray(grid[0] * grid[1])
    pauses = list(dealer(plain_grid(*grid), count, first, below, mines))
    assert set(pauses) == {None} and set(mines) == {0, 1}
    return Field(*grid, [cell for cell, mine in enumerate(mines) if mine]), len(pauses) + 1


def deal_by_fallback(grid, count, first):
    """What every deal comes to once chance has used up its slices."""
    with patch("kmk_mines.screens.mines.dealer._SLICES_FOR_CHANCE", 0):
        field, slices = deal(grid, count, first, below=None)
    assert slices <= FALLBACK_SLICES[grid], f"{slices} slices: {grid}, {count} mines, tap {first}"
    return field, slices


def check_deal(field, count, first):
    case = f"{count} mines, first tap {first}\n{field}"
    free = field.around[first] | {first}
    assert len(field.mines) == count, case
    assert free <= field.safe, case
    assert field.is_fair(first), case
    assert field.opened_by(first) != field.safe or field.safe == free, case


def mean_3bv(grid, level, boards, below):
    cells = grid[0] * grid[1]
    count = mine_count(cells, level)
    return mean(deal(grid, count, n % cells, below)[0].fewest_taps() for n in range(boards))


def hint_for(grid, count, numbers, flags):
    *pauses, last = [None, *find_hint(plain_grid(*grid), count, numbers, flags)]
    assert set(pauses) <= {None}
    return last


def play_with_hints(grid, field, first, chance, luck):
    """Follow hints, between wrong flags and lucky guesses. Return whether the board was won."""
    board = Board(plain_grid(*grid), 1 + len(field.mines) - mine_count(grid[0] * grid[1], 1))
    board.mines = bytearray(cell in field.mines for cell in range(len(field.cells)))
    list(board.count_touching(board.mines))
    list(board.spread(board.tap(first)))
    while not board.is_won():
        opened = {cell for cell in field.cells if board.numbers[cell] != CLOSED}
        board.toggle_flag(chance.choice(sorted(field.cells - opened)))
        cell = hint_for(grid, board.count, board.numbers, board.flags)
        if cell is None:
            return False
        assert field.proves_safe(opened, cell), f"hint {cell} with {opened} open\n{field}"
        if chance.random() < luck:
            cell = chance.choice(sorted(field.safe - opened))
        if board.flags[cell]:
            board.toggle_flag(cell)
        list(board.spread(board.tap(cell)))
    return True
