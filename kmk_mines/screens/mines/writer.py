"""Chooses a draft's steps, and takes one back when it is stuck."""

from __future__ import annotations

from micropython import const

from kmk_mines.screens.mines.logic import ALONE, DOWN, SIDE_BY_SIDE, STACKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.screens.mines.draft import Draft

# Effort is counted in clues looked at and cells decided, each about 70 microseconds.
_EFFORT_TO_BEGIN = const(20)
_EFFORT_PER_STEP = const(4)
_EFFORT_PER_SLICE = const(32)

_PATIENCE = const(2)  # Clues to look at before settling for a step one cell larger.
_LAST_CELLS = const(2)  # So few safe cells left, and chance breaks the ties between reversals.
_LAST_RESORT = const(99)  # Above any reversal's cost.


def write(draft: Draft) -> Iterator[None]:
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
            if not _reverse_a_step(draft):
                return
    if effort + draft.mines_left > _EFFORT_PER_SLICE:
        yield None
    _mine_the_rest(draft)


def _reverse_a_step(draft: Draft) -> bool:
    """Make the mines of an earlier step safe. It holds either way, and now gives new clues."""
    strips, safe_left = draft.strips, draft.safe_left
    best, least = None, 2 * _LAST_RESORT
    keep_single = safe_left > 1  # Only a single mine can become the very last safe cell.
    for places in draft.reversible:
        size, penalty = 0, safe_left // 3  # For leading nowhere, with far still to go.
        for place in places:
            size += 1
            if strips[place - 1] or strips[place] or strips[place + 1]:
                penalty = 0
        if size == 1 and keep_single:
            keep_single, penalty = False, _LAST_RESORT
        cost = size + penalty
        if cost == least and safe_left <= _LAST_CELLS:
            cost += draft.randrange(2)  # The latest could always let the first tap win.
        if cost <= least and size <= safe_left:
            best, least = places, cost
    if not best:
        return False
    draft.reversible.remove(best)
    for place in best:
        draft.mined[place // DOWN] ^= 1 << place % DOWN
        draft.safe[place] = 1
        draft.clues.append(place)
    draft.mines_left += len(best)
    draft.safe_left -= len(best)
    return True


def _mine_the_rest(draft: Draft) -> None:
    """Every safe cell is placed, so the player wins without deciding these."""
    undecided = draft.undecided
    mined = draft.mined
    place = 0
    for _ in range(draft.mines_left):
        place = undecided.find(b"\1", place + 1)
        mined[place // DOWN] |= 1 << place % DOWN
    draft.mines_left = 0
