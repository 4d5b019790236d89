"""Times deals at every level and difficulty of both PolyKybds, each after a collection."""

import gc
import random
import time

from boards import build_keyboard
from kmk_mines import mined_out, mines, stage

DEALS_A_LEVEL = 9
# The heap grows in steps. Without a keymap it is small, and collections fall inside the deals.
keyboard = build_keyboard()


def board(grid, count):
    first, field = random.randrange(grid.our_size), bytearray(grid.our_size)
    return mines.our_deal(grid, count, first, random.randrange, field)


def field(grid, stars):
    count = mined_out.our_mine_count(grid.our_size, stars)
    return mined_out.our_deal(grid, count, random.randrange, mined_out.our_Board(grid, stars))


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
        grid = stage.our_Grid([range(y * columns, (y + 1) * columns) for y in range(rows)], b"WXYZ")
        for level in levels(grid.our_size):
            times = sorted([time_ms(deal(grid, level)) for _ in range(DEALS_A_LEVEL)])
            median, worst = max(median, times[DEALS_A_LEVEL // 2]), max(worst, times[-1])
    return median, worst


def levels(cells):
    return range(mines.our_mine_count(cells, 1), mines.our_mine_count(cells, 99) + 1)


boards = highest_median_and_worst(board, levels)
fields = highest_median_and_worst(field, lambda cells: (1, 2, 3))
print("<<", {"median_ms": max(boards[0], fields[0]), "worst_ms": max(boards[1], fields[1])}, ">>")
