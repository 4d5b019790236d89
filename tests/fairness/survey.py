"""The long run behind docs/fairness.md: `python -m tests.fairness.survey`. It stops at a fault."""

from __future__ import annotations

from collections import Counter
from random import Random
from statistics import median

from kmk_mines.screens.mines.board import mine_count

from .deals import (
    GRIDS,
    RIVALS,
    SPLIT42,
    SPLIT72,
    cases,
    check_deal,
    deal,
    deal_by_fallback,
    mean_3bv,
    play_with_hints,
    required_3bv,
)

DEALS_PER_CASE = 10
SAMPLED_CASES = 300
BOARDS_PER_LEVEL = 5040  # Each first tap equally often, on both boards.
BOARDS_PER_TAP = 100


def survey_deals(name, grids, chosen_cases, repeats):
    """Judge every deal, and play the last of each case through with hints."""
    chance = Random(name)
    slices = []
    for grid in grids:
        for count, first in chosen_cases(grid):
            for _ in range(repeats):
                field, taken = deal(grid, count, first, chance.randrange)
                check_deal(field, count, first)
                slices.append(taken)
            assert play_with_hints(grid, field, first, chance, chance.choice([0, 0.3])), field
    print(
        f"{name}: {len(slices):,} fair boards, slices median {median(slices):.0f}, "
        f"most {max(slices)}; {len(slices) // repeats:,} won with hints"
    )


def survey_fallback():
    most, boards = Counter(), 0
    for grid in GRIDS:
        for count, first in cases(grid):
            field, slices = deal_by_fallback(grid, count, first)
            check_deal(field, count, first)
            most[grid] = max(most[grid], slices)
            boards += 1
    print(
        f"Fallback, every case: {boards:,} fair boards, most slices {most[SPLIT72]} on 14 x 4, "
        f"{most[SPLIT42]} on 12 x 3, {max(most.values())} on any grid"
    )


def different_boards(grid, level):
    """How many boards differ among 100 with the same first tap: the mean over all taps."""
    cells, below = grid[0] * grid[1], Random(level).randrange
    count = mine_count(cells, level)
    boards = {
        (first, deal(grid, count, first, below)[0].mines)
        for first in range(cells)
        for _ in range(BOARDS_PER_TAP)
    }
    return len(boards) / cells


def survey_3bv(grid):
    rivals = RIVALS[grid]
    ours = {lv: mean_3bv(grid, lv, BOARDS_PER_LEVEL, Random(lv).randrange) for lv in rivals}
    table = {
        f"{grid[0]} x {grid[1]}, level": rivals,
        "---": ["---"] * len(rivals),
        "Mean 3BV": [f"{value:.1f}" for value in ours.values()],
        "Tatham's Mines": [tatham for tatham, _ in rivals.values()],
        "Dealing and mending": [mending for _, mending in rivals.values()],
        "Different boards in 100": [round(different_boards(grid, level)) for level in rivals],
    }
    print()
    for name, values in table.items():
        print("|", " | ".join([name, *map(str, values)]), "|")
    for level, value in ours.items():
        assert value >= required_3bv(grid, level), f"level {level} is too easy"


def main():
    survey_deals("14 x 4", [SPLIT72], cases, DEALS_PER_CASE)
    survey_deals("12 x 3", [SPLIT42], cases, DEALS_PER_CASE)
    others = [grid for grid in GRIDS if grid not in RIVALS]
    survey_deals(
        "Other grids", others, lambda grid: Random(1).choices(cases(grid), k=SAMPLED_CASES), 1
    )
    survey_fallback()
    for grid in RIVALS:
        survey_3bv(grid)


if __name__ == "__main__":
    main()
