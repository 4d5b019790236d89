"""Fair boards: logic clears them from the first tap, and that tap alone does not.

A draft is fair by construction, but may reach a dead end or be won at once. Chance has an allowance
of slices for new drafts. After that a fixed sequence stands in for it, so that the rest depends on
the grid, the count and the tap alone, and `tests.fairness.survey` can try every case.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.mines.draft import Draft
from kmk_mines.mines.logic import ALONE, DOWN, SIDE_BY_SIDE, STACKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import Below

_SLICES_FOR_CHANCE = const(8)
_MOST_DRAFTS = const(32)  # Far more than any supported grid and level needs.
_SEED = const(6985)  # Chosen for a short worst case on 14 x 4 and 12 x 3.

# Effort is counted in clues looked at and cells decided, each about 70 microseconds.
_EFFORT_TO_BEGIN = const(20)
_EFFORT_PER_STEP = const(4)
_EFFORT_PER_SLICE = const(32)

_PATIENCE = const(2)  # Clues to look at before settling for a step one cell larger.


def deal(
    columns: int, rows: int, count: int, first: int, below: Below, mines: bytearray
) -> Iterator[None]:
    stand_in = _fixed_sequence()
    slices = 0
    for _ in range(_MOST_DRAFTS):
        chance = below if slices < _SLICES_FOR_CHANCE else stand_in
        draft = Draft(columns, rows, count, first, chance)
        for _ in _write(draft):
            slices += 1
            yield None
        slices += 1
        yield None
        if not draft.mines_left and (draft.must_win or _needs_another_tap(columns, draft.mined)):
            _unpack(columns, draft.mined, mines)
            return
        slices += 1
        yield None
    raise ValueError("no fair board for this grid and mine count")


def _write(draft: Draft) -> Iterator[None]:
    """Work in slices until no mine is left to place, or to a dead end.

    Small steps are preferred, since they rule out the fewest patterns. The search for one is
    inline, because a method call for each step would add 1 ms to a board.
    """
    yield None  # On a full heap, making the buffers took a slice.
    draft.begin()
    clues = draft.clues
    undecided = draft.undecided
    safe = draft.safe
    strips = draft.strips
    effort = _EFFORT_TO_BEGIN
    while draft.mines_left and draft.safe_left:
        if effort >= _EFFORT_PER_SLICE:
            effort = 0
            yield None
        least = 9  # Above any step's size.
        looked = 0
        count = len(clues)
        while looked < count and least > 1 + looked // _PATIENCE:
            clue = clues[looked]
            left = strips[clue - 1]
            size = left + strips[clue] + strips[clue + 1]
            if not size:
                del clues[looked]
                count -= 1
                continue
            looked += 1
            if size < least:
                best, shape = clue, ALONE
                least, side_a = size, size
            if safe[clue + 1]:
                size = left + strips[clue + 2]
                if 0 < size < least:
                    best, shape = clue, SIDE_BY_SIDE
                    least, side_a = size, left
            if safe[clue + DOWN]:
                up, down = clue - DOWN, clue + DOWN + DOWN
                top = undecided[up - 1] + undecided[up] + undecided[up + 1]
                size = top + undecided[down - 1] + undecided[down] + undecided[down + 1]
                if 0 < size < least:
                    best, shape = clue, STACKED
                    least, side_a = size, top
        effort += _EFFORT_PER_STEP + (looked + least if looked else 0)
        if not looked or not draft.take(best, shape, side_a, least - side_a):
            effort += len(draft.reversible)
            if effort >= _EFFORT_PER_SLICE:
                effort = len(draft.reversible)
                yield None
            if not draft.reverse_a_step():
                return
    if effort + draft.mines_left > _EFFORT_PER_SLICE:
        yield None
    draft.mine_the_rest()


def _needs_another_tap(columns: int, mined: list[int]) -> bool:
    """Whether some safe cell touches no empty one, so that no ripple can open it."""
    whole_row = (1 << columns) - 1 << 1
    rows = range(1, len(mined) - 1)
    empty = [0] * len(mined)
    for row in rows:
        empty[row] = whole_row & ~_near(mined, row)
    return any(whole_row & ~(mined[row] | _near(empty, row)) for row in rows)


def _near(marked: list[int], row: int) -> int:
    """The places of this row that are marked, or touch one that is."""
    bits = marked[row - 1] | marked[row] | marked[row + 1]
    return bits << 1 | bits | bits >> 1


def _unpack(columns: int, mined: list[int], mines: bytearray) -> None:
    for row, bits in enumerate(mined[1:-1]):
        for cell in range(row * columns, (row + 1) * columns):
            bits >>= 1
            if bits & 1:
                mines[cell] = 1


def _fixed_sequence() -> Below:
    """A Lehmer generator whose products stay within 30 bits, and so allocate nothing."""
    state = _SEED

    def below(limit: int) -> int:
        nonlocal state
        state = state * 9515 % 32749
        return state * limit // 32749

    return below
