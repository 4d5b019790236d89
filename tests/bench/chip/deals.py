"""Times fair deals at every level of both PolyKybds. A collection before each keeps them out."""

import gc
import random
import time

from kmk_mines.mines.board import mine_count
from kmk_mines.mines.dealer import deal as deal_fair

DEALS_A_LEVEL = 9

random.seed(1)
medians, worst = [], 0
for columns, rows in (14, 4), (12, 3):
    cells = columns * rows
    for count in range(mine_count(cells, 1), mine_count(cells, 99) + 1):
        times = []
        for _ in range(DEALS_A_LEVEL):
            first, mines = random.randrange(cells), bytearray(cells)
            gc.collect()
            start = time.monotonic_ns()
            for _ in deal_fair(columns, rows, count, first, random.randrange, mines):
                pass
            times.append((time.monotonic_ns() - start) / 1e6)
        medians.append(sorted(times)[DEALS_A_LEVEL // 2])
        worst = max(worst, max(times))
print("<<", {"median_ms": max(medians), "worst_ms": worst}, ">>")
