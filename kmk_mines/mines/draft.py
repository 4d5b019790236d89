"""One attempt at a fair board, written in the order in which a player could solve it.

No cell has a value until a step of logic reaches it, and chance picks only which side of the step
gets the mines. A step depends on its own cells alone, so nothing decided later can spoil it.
"""

from __future__ import annotations

from kmk_mines.mines.logic import ALONE, AROUND, DOWN, SIDE_BY_SIDE, STACKED, place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import Below

    Offsets = tuple[int, ...]

_UNDECIDED, _SAFE, _MINE = 1, 2, 3  # The margin is 0.

# Effort is counted in clues looked at.
_EFFORT_PER_STEP = 6
_EFFORT_PER_SLICE = 30

_PATIENCE = 2  # Clues to look at before settling for a step one cell larger.
_ENDING = 4  # With so few safe cells left, only the smallest step will do.
_SPREAD = 10  # How much the odds of a mine rise beside a number that has none yet.
_WALL = 3  # So many mines in one step would bar the way.


class Draft:
    def __init__(self, columns: int, rows: int, count: int, first: int, below: Below) -> None:
        self._below = below
        self._mines_left = count
        self._safe_left = columns * rows - count
        self._clues: list[int] = []  # Safe places that may touch undecided ones, oldest first.
        self._reversible: list[list[int]] = []  # The mines of each step that had no safe side.
        self._mine_bits = [0] * (rows + 2)
        self._safe_bits = [0] * (rows + 2)

        blank = b"\0" * DOWN
        margin = blank[columns + 1 :]
        ones = b"\0" + b"\1" * columns + margin
        twos = b"\0" + b"\2" * columns + margin
        threes = b"\0" + b"\3" * columns + margin
        strips = b"\1\2" + b"\3" * (columns - 2) + b"\2\1" + margin[1:]
        self._states = bytearray(blank + ones * rows + blank)
        self._upright = bytearray(ones + twos + threes * (rows - 2) + twos + ones)
        self._flat = bytearray(blank + strips * rows + blank)

        self._safe_left -= self._decide(place_of(first, columns), AROUND + (0,), _SAFE, self._clues)
        self.has_more_than_opening = self._safe_left > 0

    def write(self) -> Iterator[None]:
        """Take steps, in slices, until the draft is complete or at a dead end."""
        effort = _EFFORT_PER_SLICE
        while self._mines_left and self._safe_left:
            if effort >= _EFFORT_PER_SLICE:
                effort = 0
                yield None
            looked = self._take_a_small_step()
            effort += looked + _EFFORT_PER_STEP
            if not looked:
                yield None
                effort = len(self._reversible)
                if not self._reverse_a_step():
                    return

    def mine_rows(self, columns: int) -> list[int] | None:
        if not self._mines_left:
            return [bits >> 1 for bits in self._mine_bits[1:-1]]
        if not self._safe_left:
            return [~bits >> 1 & (1 << columns) - 1 for bits in self._safe_bits[1:-1]]
        return None

    def _take_a_small_step(self) -> int:
        """The fewer cells a step has, the fewer patterns it rules out."""
        clues, states, upright, flat = self._clues, self._states, self._upright, self._flat
        scarce, plenty = self._mines_left, self._safe_left
        patience = _PATIENCE if plenty > _ENDING else 99
        if scarce > plenty:
            scarce, plenty = plenty, scarce
        least, looked, count = plenty + 1, 0, len(clues)
        best = 0
        while looked < count:
            clue = clues[looked]
            left = upright[clue - 1]
            size = left + upright[clue] + upright[clue + 1]
            if not size:
                del clues[looked]
                count -= 1
                continue
            looked += 1
            if size < least:
                best, shape = clue, ALONE
                least, other = size, 0
            if states[clue + 1] == _SAFE:
                right = upright[clue + 2]
                if 0 < left + right < least and (left <= scarce or right <= scarce):
                    best, shape = clue, SIDE_BY_SIDE
                    least, other = left + right, right
            if states[clue + DOWN] == _SAFE:
                top, bottom = flat[clue - DOWN], flat[clue + 2 * DOWN]
                if 0 < top + bottom < least and (top <= scarce or bottom <= scarce):
                    best, shape = clue, STACKED
                    least, other = top + bottom, bottom
            if best and least <= 1 + looked // patience:
                break
        if not best:
            return 0
        self._take(best, shape, least - other, other)
        return looked

    def _take(self, clue: int, shape: tuple[Offsets, Offsets, int], mines: int, safe: int) -> None:
        mine_side, safe_side, partner = shape
        if mines >= safe:
            keep = self._deserves_mines(clue, mines, safe)
        else:
            keep = not self._deserves_mines(clue + partner, safe, mines)
        if not keep:
            mine_side, safe_side = safe_side, mine_side
            mines, safe = safe, mines
        if safe:
            self._safe_left -= self._decide(clue, safe_side, _SAFE, self._clues)
        if mines:
            places: list[int] = []
            self._mines_left -= self._decide(clue, mine_side, _MINE, places)
            if not safe:
                self._reversible.append(places)

    def _deserves_mines(self, clue: int, larger: int, smaller: int) -> bool:
        mines, safe = self._mines_left, self._safe_left
        if larger > mines or smaller > safe:
            return False
        if larger > safe or smaller > mines or larger == safe > 1:
            return True
        if larger - smaller >= _WALL:
            return False
        if larger == smaller:
            return self._below(2) == 0
        odds = mines * mines if mines < safe else safe * safe
        bits, row = self._mine_bits, clue // DOWN
        if not (bits[row - 1] | bits[row] | bits[row + 1]) >> clue % DOWN - 1 & 7:
            odds *= _SPREAD
        return self._below(odds + safe * safe) < odds

    def _decide(self, clue: int, offsets: Offsets, state: int, places: list[int]) -> int:
        states, upright, flat = self._states, self._upright, self._flat
        bits = self._mine_bits if state == _MINE else self._safe_bits
        count = 0
        for offset in offsets:
            if states[clue + offset] == _UNDECIDED:
                place = clue + offset
                states[place] = state
                bits[place // DOWN] |= 1 << place % DOWN
                upright[place - DOWN] -= 1
                upright[place] -= 1
                upright[place + DOWN] -= 1
                flat[place - 1] -= 1
                flat[place] -= 1
                flat[place + 1] -= 1
                places.append(place)
                count += 1
        return count

    def _reverse_a_step(self) -> bool:
        upright, safe_left = self._upright, self._safe_left
        best, least = None, 999
        reserve = safe_left > 1
        for places in self._reversible:
            size, cost = 0, safe_left // 3
            for place in places:
                size += 1
                if upright[place - 1] or upright[place] or upright[place + 1]:
                    cost = 0
            if size == 1 and reserve:
                reserve, cost = False, 99
            if size + cost <= least and size <= safe_left:
                best, least = places, size + cost
        if not best:
            return False
        self._reversible.remove(best)
        for place in best:
            self._states[place] = _SAFE
            self._mine_bits[place // DOWN] ^= 1 << place % DOWN
            self._safe_bits[place // DOWN] |= 1 << place % DOWN
            self._clues.append(place)
            self._mines_left += 1
            self._safe_left -= 1
        return True
