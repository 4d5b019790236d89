"""One attempt at a fair board, written in the order in which a player could solve it.

No cell has a value until a step of logic reaches it, and chance picks only which side of the step
gets the mines. A step depends on its own cells alone, so nothing decided later can spoil it.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.screens.mines.logic import AROUND, DOWN, place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import RandRange
    from kmk_mines.screens.mines.logic import Offsets, Shape

_SPREAD = const(20)  # How much the odds of a mine rise beside a clue that has none yet.
_TOP_ODDS = const(5)  # To one. Any surer, and boards would repeat.
_WALL = const(3)  # So many mines in one step would bar the way.


class Draft:
    def __init__(
        self, columns: int, rows: int, count: int, first: int, randrange: RandRange
    ) -> None:
        self.mined = [0] * (rows + 2)  # For each row of places, a bit for each column.
        self.mines_left = count
        self.safe_left = columns * rows - count
        self.must_win = False  # Whether only the free 3 x 3 is safe.
        self.randrange = randrange
        self.clues: list[int] = []  # Safe places that may touch undecided ones, oldest first.
        self.reversible: list[list[int]] = []  # The mines of each step that had no safe side.

        blank = b"\0" * DOWN
        ones = b"\0" + b"\1" * columns + blank[columns + 1 :]
        twos, threes = ones.replace(b"\1", b"\2"), ones.replace(b"\1", b"\3")
        self.safe = bytearray((rows + 2) * DOWN)
        self.undecided = bytearray(blank + ones * rows + blank)
        # How many are undecided, of each place and the two above and below it.
        self.strips = bytearray(b"".join((ones, twos, threes * (rows - 2), twos, ones)))
        self._first = place_of(first, columns)

    def begin(self) -> None:
        clues = self.clues
        self._decide(self._first, AROUND + (0,), None)
        self.safe_left -= len(clues)
        self.must_win = not self.safe_left
        for unshuffled in range(len(clues), 1, -1):  # Or every board would begin alike.
            clues.append(clues.pop(self.randrange(unshuffled)))

    def take(self, clue: int, shape: Shape, larger: int, smaller: int) -> bool:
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
                self.reversible.append(places)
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
            return self.randrange(2) == 0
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
        return self.randrange(odds + against) < odds

    def _decide(self, clue: int, side: Offsets, mines: list[int] | None) -> None:
        """Make a side safe or, given a list to note them in, mines."""
        undecided, strips = self.undecided, self.strips
        for offset in side:
            if undecided[clue + offset]:
                place = clue + offset
                undecided[place] = 0
                strips[place - DOWN] -= 1
                strips[place] -= 1
                strips[place + DOWN] -= 1
                if mines is None:
                    self.safe[place] = 1
                    self.clues.append(place)
                else:
                    self.mined[place // DOWN] |= 1 << place % DOWN
                    mines.append(place)
