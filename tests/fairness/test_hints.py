"""Hints, on pictures and in seeded games before the referee."""

from __future__ import annotations

from random import Random

import pytest

from kmk_mines.screens.mines.board import CLOSED, mine_count
from kmk_mines.screens.mines.classic import deal_at_random as deal_classic

from .deals import GRIDS, SPLIT42, SPLIT72, cases, deal, hint_for, play_with_hints
from .referee import Field


def hinted(picture):
    """The column and row of the hint.

    `.` is open, `#` closed and safe, `*` a closed mine, `F` a flagged mine, `x` a wrong flag.
    """
    lines = picture.split()
    marks, grid = "".join(lines), (len(lines[0]), len(lines))
    field = Field(*grid, [cell for cell, mark in enumerate(marks) if mark in "*F"])
    numbers = bytearray(
        n if mark == "." else CLOSED for mark, n in zip(marks, field.numbers, strict=True)
    )
    cell = hint_for(grid, len(field.mines), numbers, bytearray(mark in "Fx" for mark in marks))
    return None if cell is None else (cell % grid[0], cell // grid[0])


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_a_fair_board_always_has_a_true_hint(grid):
    chance = Random(str(grid))
    for count, first in chance.sample(cases(grid), 150 if grid in (SPLIT72, SPLIT42) else 10):
        field, _ = deal(grid, count, first, chance.randrange)
        assert play_with_hints(grid, field, first, chance, chance.choice([0, 0.3])), field


def test_a_classic_board_has_a_true_hint_or_none():
    chance = Random(1)
    won = []
    for _ in range(60):
        first, count = chance.randrange(56), mine_count(56, chance.randint(1, 4))
        field, _ = deal(SPLIT72, count, first, chance.randrange, deal_classic)
        won.append(play_with_hints(SPLIT72, field, first, chance, luck=0))
        assert field.is_fair(first) or not won[-1]
    assert set(won) == {True, False}


@pytest.mark.parametrize(
    "picture",
    ["#*## #x## ###*", "...# ...F", "...x ...*", "...F .... ....", "..** ..*#"],
    ids=["before the first tap", "coin toss", "coin toss, wrong flag", "won", "walled off"],
)
def test_there_is_no_hint_without_a_proof(picture):
    assert hinted(picture) is None


def test_the_first_cell_can_be_the_hint():
    assert hinted("#.*. ....") == (0, 0)


def test_two_numbers_give_a_hint():
    assert hinted("..## ..** ..##") in [(2, 0), (2, 2)]
    assert hinted("... ... #*# #*#") in [(0, 2), (2, 2)]


def test_the_mine_count_gives_a_hint():
    assert hinted("..*# ..*#") in [(3, 0), (3, 1)]


def test_a_wrong_flag_comes_before_an_equally_plain_cell():
    assert hinted("..## ..** ..x#") == (2, 2)
    assert hinted("..x# ..** ..##") == (2, 0)


def test_one_number_comes_before_two():
    assert hinted("..#*#..... ..*#*..... ..#*#..*.#") == (9, 2)


def test_a_mine_that_is_flagged_makes_its_hint_the_easier():
    assert hinted("#.F....*.# ..........") == (0, 0)
    assert hinted("#.*....F.# ..........") == (9, 0)
