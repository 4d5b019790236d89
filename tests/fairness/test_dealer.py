"""A seeded sample of deals, before the referee. `survey.py` is the long form."""

from __future__ import annotations

from random import Random

import pytest

from kmk_mines.screens.mines.board import mine_count
from kmk_mines.screens.mines.classic import deal_at_random as deal_classic
from kmk_mines.screens.mines.dealer import deal as deal_fair
from tests.grids import plain_grid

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
    required_3bv,
)

both_boards = pytest.mark.parametrize("grid", [SPLIT72, SPLIT42], ids=str)


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_boards_are_fair_on_every_grid(grid):
    chance = Random(str(grid))
    for count, first in chance.sample(cases(grid), 20):
        check_deal(deal(grid, count, first, chance.randrange)[0], count, first)
        check_deal(deal_by_fallback(grid, count, first)[0], count, first)


@both_boards
def test_every_level_and_first_tap_is_fair(grid):
    below = Random(1).randrange
    for count, first in cases(grid):
        check_deal(deal(grid, count, first, below)[0], count, first)


@both_boards
def test_the_fallback_ends_within_its_bound_in_every_case(grid):
    for count, first in cases(grid):
        deal_by_fallback(grid, count, first)


@both_boards
@pytest.mark.parametrize("below", [lambda n: 0, lambda n: n - 1], ids=["lowest", "highest"])
def test_a_stuck_source_of_chance_still_deals_fair_boards(grid, below):
    for count, first in cases(grid)[::11]:
        check_deal(deal(grid, count, first, below)[0], count, first)


def test_the_check_rejects_random_boards():
    field, _ = deal(SPLIT72, 20, 17, Random(1).randrange, deal_classic)
    with pytest.raises(AssertionError):
        check_deal(field, 20, 17)


@pytest.mark.parametrize(
    ("grid", "level"), [(grid, level) for grid in RIVALS for level in RIVALS[grid]], ids=str
)
def test_boards_are_worth_playing(grid, level):
    assert mean_3bv(grid, level, 1008, Random(level).randrange) >= required_3bv(grid, level)


@both_boards
def test_a_seed_repeats_its_board_and_other_seeds_differ(grid):
    count = mine_count(grid[0] * grid[1], 1)
    boards = [deal(grid, count, 17, Random(seed).randrange)[0].mines for seed in range(100)]
    assert deal(grid, count, 17, Random(0).randrange)[0].mines == boards[0]
    assert len(set(boards)) >= 90


def test_an_abandoned_deal_leaves_nothing_behind():
    expected, slices = deal(SPLIT72, 20, 17, Random(1).randrange)
    mines = bytearray(56)
    abandoned = deal_fair(plain_grid(*SPLIT72), 20, 17, Random(1).randrange, mines)
    for _ in range(slices - 1):
        next(abandoned)
        assert not any(mines)
        assert deal(SPLIT72, 20, 17, Random(1).randrange)[0].mines == expected.mines
