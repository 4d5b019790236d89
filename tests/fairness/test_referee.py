"""The referee against brute force, and against boards small enough to judge by eye."""

from __future__ import annotations

from itertools import combinations
from random import Random

import pytest

from .referee import Field


def field_of(picture):
    lines = picture.split()
    mines = [cell for cell, mark in enumerate("".join(lines)) if mark == "*"]
    return Field(len(lines[0]), len(lines), mines)


def safe_by_brute_force(field, opened):
    safe = set(field.cells - opened)
    for layout in map(set, combinations(field.cells - opened, len(field.mines))):
        if all(len(field.around[cell] & layout) == field.numbers[cell] for cell in opened):
            safe -= layout
    return safe


def test_the_referee_agrees_with_brute_force():
    chance = Random(1)
    verdicts = set()
    for _ in range(200):
        columns, rows = chance.choice([(5, 3), (4, 4), (3, 5)])
        field = Field(columns, rows, chance.sample(range(columns * rows), chance.randint(1, 5)))
        first = chance.choice(sorted(field.safe))
        opened = {first}
        while safe := safe_by_brute_force(field, opened):
            assert field.provably_safe(opened) == safe
            opened |= safe
        assert not field.provably_safe(opened)
        assert field.is_fair(first) == (opened == field.safe)
        verdicts.add(opened == field.safe)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("picture", "fair"),
    [
        ("...* ....", False),  # The last two cells are a coin toss.
        ("..*. ..*.", True),  # Only the mine count clears the far column.
        ("..** ..*.", False),
    ],
)
def test_fairness_of_known_boards(picture, fair):
    assert field_of(picture).is_fair(0) == fair


@pytest.mark.parametrize(
    ("picture", "taps"), [("... .*. ...", 8), ("..... ..*.. .....", 4), ("...* ...*", 1)]
)
def test_3bv_of_known_boards(picture, taps):
    assert field_of(picture).fewest_taps() == taps
