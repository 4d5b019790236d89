"""One attempt at a fair board, written in the order in which a player could solve it.

No cell has a value until a step of logic reaches it, and chance picks only which side of the step
gets the mines. A step depends on its own cells alone, so nothing decided later can spoil it.
"""

from __future__ import annotations

from kmk_mines.mines.logic import ALONE, AROUND, DOWN, SIDE_BY_SIDE, STACKED, place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.mines.logic import Offsets, Shape
    from kmk_mines.protocols import Below

# Effort is counted in clues looked at and cells decided, each about 70 microseconds.
_EFFORT_TO_BEGIN = 20
_EFFORT_PER_STEP = 4
_EFFORT_PER_SLICE = 32

_PATIENCE = 2  # Clues to look at before settling for a step one cell larger.
_SPREAD = 20  # How much the odds of a mine rise beside a clue that has none yet.
_TOP_ODDS = 5  # To one. Any surer, and boards would repeat.
_WALL = 3  # So many mines in one step would bar the way.
_LAST_CELLS = 2  # So few safe cells left, and chance breaks the ties between reversals.
_LAST_RESORT = 99  # Above any step's size and any reversal's cost.


class Draft:
    def __init__(self, columns: int, rows: int, count: int, first: int, below: Below) -> None:
        self.mined = [0] * (rows + 2)  # For each row of places, a bit for each column.
        self.mines_left = count
        self.safe_left = columns * rows - count
        self.must_win = False  # Whether only the free 3 x 3 is safe.
        self._below = below
        self._clues: list[int] = []  # Safe places that may touch undecided ones, oldest first.
        self._reversible: list[list[int]] = []  # The mines of each step that had no safe side.

        blank = b"\0" * DOWN
        ones = b"\0" + b"\1" * columns + blank[columns + 1 :]
        twos, threes = ones.replace(b"\1", b"\2"), ones.replace(b"\1", b"\3")
        self._safe = bytearray((rows + 2) * DOWN)
        self._undecided = bytearray(blank + ones * rows + blank)
        # How many are undecided, of each place and the two above and below it.
        self._strips = bytearray(b"".join((ones, twos, threes * (rows - 2), twos, ones)))
        self._first = place_of(first, columns)

    def write(self) -> Iterator[None]:
        """Work in slices until no mine is left to place, or to a dead end.

        Small steps are preferred, since they rule out the fewest patterns. The search for one is
        inline, because a method call for each step would add 1 ms to a board.
        """
        yield None  # On a full heap, making the buffers took a slice.
        self._begin()
        clues = self._clues
        undecided = self._undecided
        safe = self._safe
        strips = self._strips
        effort = _EFFORT_TO_BEGIN
        while self.mines_left and self.safe_left:
            if effort >= _EFFORT_PER_SLICE:
                effort = 0
                yield None
            least = _LAST_RESORT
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
            if not looked or not self._take(best, shape, side_a, least - side_a):
                effort += len(self._reversible)
                if effort >= _EFFORT_PER_SLICE:
                    effort = len(self._reversible)
                    yield None
                if not self._reverse_a_step():
                    return
        if effort + self.mines_left > _EFFORT_PER_SLICE:
            yield None
        self._mine_the_rest()

    def _begin(self) -> None:
        clues = self._clues
        self._decide(self._first, AROUND + (0,), None)
        self.safe_left -= len(clues)
        self.must_win = not self.safe_left
        for unshuffled in range(len(clues), 1, -1):  # Or every board would begin alike.
            clues.append(clues.pop(self._below(unshuffled)))

    def _take(self, clue: int, shape: Shape, larger: int, smaller: int) -> bool:
        """Decide both sides of a step, given their sizes, unless the counts allow neither way."""
        large_side, small_side, partner = shape
        if larger < smaller:
            large_side, small_side = small_side, large_side
            larger, smaller = smaller, larger
        else:
            partner = 0
        mines, safe = self.mines_left, self.safe_left
        may_mine = larger <= mines and smaller <= safe
        may_clear = larger <= safe and smaller <= mines
        if may_mine and (not may_clear or self._chooses_mines(clue + partner, larger, smaller)):
            places: list[int] = []
            self._decide(clue, large_side, places)
            self.mines_left = mines - larger
            if smaller:
                self._decide(clue, small_side, None)
                self.safe_left = safe - smaller
            else:
                self._reversible.append(places)
        elif may_clear:
            self._decide(clue, large_side, None)
            self.safe_left = safe - larger
            if smaller:
                self._decide(clue, small_side, [])
                self.mines_left = mines - smaller
        return may_mine or may_clear

    def _chooses_mines(self, clue: int, larger: int, smaller: int) -> bool:
        """Whether the larger side of a step, which touches this clue, gets the mines."""
        mines, safe = self.mines_left, self.safe_left
        if larger == smaller:
            return self._below(2) == 0
        if larger == safe > 1:
            return True  # A clump of the last safe cells would often open with the first tap.
        if larger - smaller >= _WALL:
            return False
        # Squared odds pull the density back harder, which keeps it even across the board.
        odds, against = mines * mines, safe * safe
        mined, row = self.mined, clue // DOWN
        if not (mined[row - 1] | mined[row] | mined[row + 1]) >> clue % DOWN - 1 & 0b111:
            odds *= _SPREAD
        if odds > _TOP_ODDS * against:
            odds, against = _TOP_ODDS, 1
        return self._below(odds + against) < odds

    def _decide(self, clue: int, side: Offsets, mines: list[int] | None) -> None:
        """Make a side safe or, given a list to note them in, mines."""
        undecided, strips = self._undecided, self._strips
        for offset in side:
            if undecided[clue + offset]:
                place = clue + offset
                undecided[place] = 0
                strips[place - DOWN] -= 1
                strips[place] -= 1
                strips[place + DOWN] -= 1
                if mines is None:
                    self._safe[place] = 1
                    self._clues.append(place)
                else:
                    self.mined[place // DOWN] |= 1 << place % DOWN
                    mines.append(place)

    def _reverse_a_step(self) -> bool:
        """Make the mines of an earlier step safe. It holds either way, and now gives new clues."""
        strips, safe_left = self._strips, self.safe_left
        best, least = None, 2 * _LAST_RESORT
        keep_single = safe_left > 1  # Only a single mine can become the very last safe cell.
        for places in self._reversible:
            size, penalty = 0, safe_left // 3  # For leading nowhere, with far still to go.
            for place in places:
                size += 1
                if strips[place - 1] or strips[place] or strips[place + 1]:
                    penalty = 0
            if size == 1 and keep_single:
                keep_single, penalty = False, _LAST_RESORT
            cost = size + penalty
            if cost == least and safe_left <= _LAST_CELLS:
                cost += self._below(2)  # The latest could always let the first tap win.
            if cost <= least and size <= safe_left:
                best, least = places, cost
        if not best:
            return False
        self._reversible.remove(best)
        for place in best:
            self.mined[place // DOWN] ^= 1 << place % DOWN
            self._safe[place] = 1
            self._clues.append(place)
        self.mines_left += len(best)
        self.safe_left -= len(best)
        return True

    def _mine_the_rest(self) -> None:
        """Every safe cell is placed, so the player wins without deciding these."""
        undecided = self._undecided
        mined = self.mined
        place = 0
        for _ in range(self.mines_left):
            place = undecided.find(b"\1", place + 1)
            mined[place // DOWN] |= 1 << place % DOWN
        self.mines_left = 0
