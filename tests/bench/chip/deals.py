"""Times deals at every level and difficulty of both PolyKybds, each after a collection."""

import gc
import random
import time

from kmk_mines.mined_out import board as run
from kmk_mines.mined_out.dealer import deal as deal_field
from kmk_mines.mines.board import mine_count
from kmk_mines.mines.dealer import deal as deal_fair

DEALS_A_LEVEL = 9


def board(columns, rows, count):
    first, mines = random.randrange(columns * rows), bytearray(columns * rows)
    return deal_fair(columns, rows, count, first, random.randrange, mines)


def field(columns, rows, stars):
    count = run.mine_count(columns * rows, stars)
    return deal_field(columns, rows, count, random.randrange, run.Board(stars))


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
        for level in levels(columns * rows):
            times = sorted([time_ms(deal(columns, rows, level)) for _ in range(DEALS_A_LEVEL)])
            median, worst = max(median, times[DEALS_A_LEVEL // 2]), max(worst, times[-1])
    return median, worst


figures = {}
figures["median_ms"], figures["worst_ms"] = highest_median_and_worst(
    board, lambda cells: range(mine_count(cells, 1), mine_count(cells, 99) + 1)
)
figures["field_ms"], figures["worst_field_ms"] = highest_median_and_worst(
    field, lambda cells: (1, 2, 3)
)
print("<<", figures, ">>")
