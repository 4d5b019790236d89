"""Each proof goes before the referee, who is shown only the numbers that the monitor marks."""

from random import Random

import pytest

from kmk_mines.screens.mines.board import CLOSED, mine_count
from kmk_mines_desktop.monitor.position import Position
from kmk_mines_desktop.monitor.proof import prove, prove_a_move
from tests.fairness.deals import SPLIT42, SPLIT72, deal, hint_for

POSITIONS = 260  # For each grid, and each has a hint's proof and a loss's.


def position_of(field, level, opened, hit=None):
    def letter(cell):
        return str(field.numbers[cell] or ".") if cell in opened else "#X"[cell == hit]

    return Position("mines", field.columns, "".join(map(letter, sorted(field.cells))), level)


def games(grid, chance):
    """Fair boards of all levels, played by their hints. Yields each position, with its hint."""
    size = grid[0] * grid[1]
    while True:
        level, first = chance.choice([1, 4, chance.randint(1, 20)]), chance.randrange(size)
        field, _ = deal(grid, mine_count(size, level), first, chance.randrange)
        opened = field.opened_by(first)
        while opened != field.safe:
            numbers = bytearray(n if c in opened else CLOSED for c, n in enumerate(field.numbers))
            hint = hint_for(grid, len(field.mines), numbers, bytearray(size))
            yield field, level, opened, hint
            opened = opened | field.opened_by(hint)


@pytest.mark.parametrize("grid", [SPLIT72, SPLIT42, (8, 3), (16, 5)], ids=str)
def test_the_marked_numbers_alone_prove_each_hint_and_each_missed_move(grid):
    chance, sizes = Random(str(grid)), []
    for _, (field, level, opened, hint) in zip(range(POSITIONS), games(grid, chance), strict=False):
        before = position_of(field, level, opened)
        lost = position_of(field, level, opened, chance.choice(sorted(field.mines)))
        proofs = prove(before, hint), prove_a_move(before, lost)
        assert proofs[0].cell == hint
        for cell, clues, needs_the_count in proofs:
            assert cell in field.provably_safe(opened, clues, needs_the_count), before
            sizes.append(len(clues))
    assert sorted(sizes)[len(sizes) // 2] <= 3


def test_a_guess_has_no_proof():
    toss = Position("mines", 2, "11##", 1)
    assert prove(toss, 2) is None and prove_a_move(toss, Position("mines", 2, "11X#", 1)) is None
