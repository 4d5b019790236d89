"""One attempt at a fair board, written in the order in which a player could solve it.

No cell has a value until a step of logic reaches it, and chance picks only which side of the step
gets the mines. A step depends on its own cells alone, so nothing decided later can spoil it.
"""

from __future__ import annotations

from kmk_mines.mines.logic import ALONE, AROUND, DOWN, SIDE_BY_SIDE, STACKED, place_of, select

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import Below

    Shape = tuple[int, tuple[int, ...], tuple[int, ...]]

_UNDECIDED, _SAFE, _MINE = 1, 2, 3  # The margin is 0.

# Effort is counted in clues looked at.
_EFFORT_PER_STEP = 3
_EFFORT_PER_SLICE = 24

_PATIENCE = 3  # Clues to look at before settling for a step one cell larger.
_SPREAD = 4  # How much the odds of a mine rise where none is near.
_WALL = 3  # This many mines in one step would bar the way.


class Draft:
    def __init__(self, columns: int, rows: int, count: int, first: int, below: Below) -> None:
        self._columns = columns
        self._rows = rows
        self._below = below
        self._mines_left = count
        self._safe_left = columns * rows - count
        self._effort = 0
        self._clues: list[int] = []  # Safe places that may touch undecided ones, oldest first.
        self._reversible: list[list[int]] = []  # The mines of each step that had no safe side.

        self._states = _map(b"\0" + b"\1" * columns, b"\0" + b"\1" * rows + b"\0")
        # The undecided cells in the strip of three centred on each place. They give the size of
        # any step in two or three reads.
        self._upright = _map(b"\0" + b"\1" * columns, _strips(rows))
        self._flat = _map(_strips(columns), b"\0" + b"\1" * rows + b"\0")

        self._decide(
            select(self._states, _UNDECIDED, place_of(first, columns), AROUND + (0,)), _SAFE
        )
        self.has_more_than_opening = self._safe_left > 0

    @property
    def complete(self) -> bool:
        """The mine counter decides what is left: it is all safe, or all mines."""
        return not self._mines_left or not self._safe_left

    def write(self) -> Iterator[None]:
        """Take steps, in slices, until the draft is complete or at a dead end."""
        while self._mines_left and self._safe_left:
            if self._effort >= _EFFORT_PER_SLICE:
                self._effort = 0
                yield None
            step = self._find_small_step()
            if step:
                self._take(step[0], step[1])
            else:
                yield None
                self._effort = len(self._reversible)
                if not self._reverse_a_step():
                    return

    def copy_to(self, mines: bytearray) -> None:
        states, columns = self._states, self._columns
        for row in range(self._rows):
            shift = place_of(row * columns, columns) - row * columns
            for cell in range(row * columns, (row + 1) * columns):
                state = states[cell + shift]
                mines[cell] = state == _MINE or state == _UNDECIDED and self._mines_left > 0

    def _find_small_step(self) -> tuple[int, Shape] | None:
        """The fewer cells a step has, the fewer patterns it rules out."""
        clues, states, upright, flat = self._clues, self._states, self._upright, self._flat
        best, least, index = None, 9, 0
        while index < len(clues) and (not best or least > 1 + index // _PATIENCE):
            clue = clues[index]
            left = upright[clue - 1]
            size = left + upright[clue] + upright[clue + 1]
            if not size:
                del clues[index]
                continue
            index += 1
            if size < least and self._fits(size, 0):
                best, least = (clue, ALONE), size
            if states[clue + 1] == _SAFE:
                right = upright[clue + 2]
                if 0 < left + right < least and self._fits(left, right):
                    best, least = (clue, SIDE_BY_SIDE), left + right
            if states[clue + DOWN] == _SAFE:
                top, bottom = flat[clue - DOWN], flat[clue + 2 * DOWN]
                if 0 < top + bottom < least and self._fits(top, bottom):
                    best, least = (clue, STACKED), top + bottom
        self._effort += index
        return best

    def _fits(self, one: int, other: int) -> bool:
        mines, safe = self._mines_left, self._safe_left
        return one <= mines and other <= safe or other <= mines and one <= safe

    def _take(self, clue: int, shape: Shape) -> None:
        mined = select(self._states, _UNDECIDED, clue, shape[1])
        safe = select(self._states, _UNDECIDED, clue, shape[2])
        if len(mined) < len(safe):
            mined, safe = safe, mined
        if not self._fits_mines(mined, safe):
            mined, safe = safe, mined
        if not safe:
            self._reversible.append(mined)
        self._decide(mined, _MINE)
        self._decide(safe, _SAFE)
        self._effort += _EFFORT_PER_STEP

    def _fits_mines(self, larger: list[int], smaller: list[int]) -> bool:
        mines, safe = self._mines_left, self._safe_left
        if len(larger) > mines or len(smaller) > safe:
            return False
        if len(larger) > safe or len(smaller) > mines:
            return True
        excess = len(larger) - len(smaller)
        if excess >= _WALL:
            return False
        if not excess:
            return self._below(2) == 0
        if not select(self._states, _MINE, larger[0], AROUND):
            mines *= _SPREAD
        return self._below(mines + safe) < mines

    def _decide(self, places: list[int], state: int) -> None:
        states, upright, flat = self._states, self._upright, self._flat
        for place in places:
            states[place] = state
            upright[place - DOWN] -= 1
            upright[place] -= 1
            upright[place + DOWN] -= 1
            flat[place - 1] -= 1
            flat[place] -= 1
            flat[place + 1] -= 1
        if state == _MINE:
            self._mines_left -= len(places)
        else:
            self._safe_left -= len(places)
            self._clues += places
        self._effort += 2 * len(places)

    def _reverse_a_step(self) -> bool:
        """Make the mines of an earlier step safe: the step holds either way, and gives new clues."""
        upright, best, least = self._upright, None, 99
        for places in self._reversible:
            cost = len(places)
            for place in places:
                if upright[place - 1] or upright[place] or upright[place + 1]:
                    break
            else:
                cost += self._safe_left // 3
            if cost <= least and len(places) <= self._safe_left:
                best, least = places, cost
        if not best:
            return False
        self._reversible.remove(best)
        for place in best:
            self._states[place] = _SAFE
        self._clues += best
        self._mines_left += len(best)
        self._safe_left -= len(best)
        return True


def _strips(length: int) -> bytes:
    return b"\1\2" + b"\3" * (length - 2) + b"\2\1"


def _map(across: bytes, down: bytes) -> bytearray:
    result = bytearray(7 * DOWN)
    for row, factor in enumerate(down):
        if factor:
            result[row * DOWN : row * DOWN + len(across)] = across.replace(b"\1", bytes((factor,)))
    return result
