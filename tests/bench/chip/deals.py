"""Times deals at every level and difficulty of both PolyKybds, each after a collection."""

import gc
import random
import time

from kmk_mines.core.grid import our_Grid as Grid

from kmk_mines.screens.mined_out import board as run
from kmk_mines.screens.mined_out.dealer import our_deal as deal_field
from kmk_mines.screens.mines.board import our_mine_count as count_mines
from kmk_mines.screens.mines.dealer import our_deal as deal_fair

DEALS_A_LEVEL = 9


def board(grid, count):
    first, mines = random.randrange(grid.our_size), bytearray(grid.our_size)
    return deal_fair(grid, count, first, random.randrange, mines)


def field(grid, stars):
    count = run.our_mine_count(grid.our_size, stars)
    return deal_field(grid, count, random.randrange, run.our_Board(grid, stars))


def time_ms(slices):
    gc.collect()
    start = time.monotonic_ns()
    for _ in slices:
        pass
    return (time.monotonic_ns() - start) / 1e6


def highest_median_and_worst(deal, levels):
    random.seed(1)
    median = worst = 0
    for columns, rows in (14, 4), (12, 3):
        grid = Grid([range(y * columns, (y + 1) * columns) for y in range(rows)], b"WXYZ")
        for level in levels(grid.our_size):
            times = sorted([time_ms(deal(grid, level)) for _ in range(DEALS_A_LEVEL)])
            median, worst = max(median, times[DEALS_A_LEVEL // 2]), max(worst, times[-1])
    return median, worst


figures = {}
figures["median_ms"], figures["worst_ms"] = highest_median_and_worst(
    board, lambda cells: range(count_mines(cells, 1), count_mines(cells, 99) + 1)
)
figures["field_ms"], figures["worst_field_ms"] = highest_median_and_worst(
    field, lambda cells: (1, 2, 3)
)
print("<<", figures, ">>")
