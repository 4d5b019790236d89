"""Fair boards: logic clears them from the first tap, and that tap alone does not.

A draft is fair by construction, but may reach a dead end or be won at once. Chance has an allowance
of slices for new drafts. After that a fixed sequence stands in for it, so that the rest depends on
the grid, the count and the tap alone, and `tests.fairness.survey` can try every case.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.screens.mines.draft import Draft
from kmk_mines.screens.mines.writer import write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import RandRange
    from kmk_mines.stage.grid import Grid

_SLICES_FOR_CHANCE = const(8)
_MOST_DRAFTS = const(32)  # Far more than any supported grid and level needs.
_SEED = const(6985)  # Chosen for a short worst case on 14 x 4 and 12 x 3.


def deal(
    grid: Grid, count: int, first: int, randrange: RandRange, mines: bytearray
) -> Iterator[None]:
    columns, rows = grid.columns, grid.rows
    stand_in = fixed_sequence(_SEED)
    slices = 0
    for _ in range(_MOST_DRAFTS):
        chance = randrange if slices < _SLICES_FOR_CHANCE else stand_in
        draft = Draft(columns, rows, count, first, chance)
        for _ in write(draft):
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


def fixed_sequence(state: int) -> RandRange:
    """A Lehmer generator whose products stay within 30 bits, and so allocate nothing."""

    def randrange(limit: int) -> int:
        nonlocal state
        state = state * 9515 % 32749
        return state * limit // 32749

    return randrange
