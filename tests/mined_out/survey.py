"""`python -m tests.mined_out.survey`: 10,000 fields for each board and difficulty, as a table."""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import mean

from .fields import deal
from .walker import faults, walk

COUNTS = {(14, 4): (6, 8, 10), (12, 3): (4, 5, 6)}


def survey(grid, stars, size=10_000):
    chance = Random(f"{grid} {stars}")
    fields = [deal(*grid, stars, chance) for _ in range(size)]
    count = COUNTS[grid][stars - 1]
    walkers = [walk(field) for field in fields]
    return {
        "mines": count,
        "faulty": sum(bool(faults(field, count)) for field in fields),
        "deductions": mean(walk(field, until_done=True).deductions for field in fields),
        "walled": mean(not set(w.find("$")) <= w.numbers.keys() for w in walkers),
    }


if __name__ == "__main__":
    cases = [(grid, stars) for grid in COUNTS for stars in (1, 2, 3)]
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(survey, *zip(*cases, strict=True)))
    print(
        "| Grid | Stars | Mines | Faulty | Deductions | A chest behind a wall |\n"
        + "|---" * 6
        + "|"
    )
    for ((columns, rows), stars), r in zip(cases, results, strict=True):
        figures = f"{r['mines']} | {r['faulty']} | {r['deductions']:.1f} | {r['walled']:.0%}"
        print(f"| {columns} x {rows} | {stars} | {figures} |")
    sys.exit(any(result["faulty"] for result in results))
