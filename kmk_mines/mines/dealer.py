"""Fair boards: logic clears them from the first tap, and that tap alone does not.

A draft is fair by construction, but may reach a dead end or be won at once. Chance gets a fixed
allowance for drafts. After that a fixed sequence stands in for it, so the board depends on the
grid, the count and the tap alone, and the tests can try every case.
"""

from __future__ import annotations

from kmk_mines.mines.draft import Draft

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import Below

_SLICES_FOR_CHANCE = 10
_MOST_DRAFTS = 40
_SEED = 1


def deal_fair(
    columns: int, rows: int, count: int, first: int, below: Below, mines: bytearray
) -> Iterator[None]:
    fixed = _fixed_sequence()
    slices = 0
    for _ in range(_MOST_DRAFTS):
        draft = Draft(columns, rows, count, first, below if slices < _SLICES_FOR_CHANCE else fixed)
        for _ in draft.write():
            slices += 1
            yield None
        slices += 1
        yield None
        mined = draft.mine_rows(columns)
        if mined and (not draft.has_more_than_opening or _needs_another_tap(columns, mined)):
            cell = 0
            for bits in mined:
                for column in range(columns):
                    if bits >> column & 1:
                        mines[cell + column] = 1
                cell += columns
            return
    raise ValueError("no fair board for this grid and mine count")


def _needs_another_tap(columns: int, mined: list[int]) -> bool:
    """Whether some safe cell touches no empty one, so that no ripple can open it."""
    whole_row = (1 << columns) - 1
    empty = [whole_row & ~bits for bits in _with_neighbours(mined)]
    rippled = _with_neighbours(empty)
    return any(whole_row & ~(bits | rippled[row]) for row, bits in enumerate(mined))


def _with_neighbours(rows: list[int]) -> list[int]:
    wide = [0] + [bits << 1 | bits | bits >> 1 for bits in rows] + [0]
    return [wide[row] | wide[row + 1] | wide[row + 2] for row in range(len(rows))]


def _fixed_sequence() -> Below:
    """A Lehmer generator, small enough that its integers never allocate."""
    state = _SEED

    def below(limit: int) -> int:
        nonlocal state
        state = state * 75 % 65537
        return state % limit

    return below
