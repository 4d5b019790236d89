"""A hint: one closed cell that the open numbers and the mine count prove safe.

The search knows every step that the dealer builds with, and no step stops holding when more cells
open, so a fair board always has a hint. Flags prove nothing: they only choose among proved cells.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.screens.mines.board import CLOSED
from kmk_mines.screens.mines.logic import ALONE, AROUND, DOWN, SIDE_BY_SIDE, STACKED, place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.screens.mines.logic import Offsets, Shape
    from kmk_mines.stage.grid import Grid

_MINE = const(10)  # On the map, after the numbers and CLOSED.
_MARGIN = const(11)

# Effort is counted in steps tried, and a proved mine costs about as much.
_EFFORT_PER_SLICE = const(8)


def find_hint(grid: Grid, count: int, numbers: bytearray, flags: bytearray) -> Iterator[int | None]:
    """Yield None between slices, and last the hinted cell, if there is one."""
    columns = grid.columns
    search = _Search(columns, grid.rows, count, numbers, flags)
    while True:  # Each turn but the last proves a mine.
        mines_left = search.mines_left
        yield from search.try_steps(ALONE)
        if search.mines_left < mines_left:
            continue  # The new mines may satisfy numbers that came before them.
        if not search.hint and not mines_left:
            search.offer_the_rest()
        if not search.hint:
            yield from search.try_steps(STACKED)
            yield from search.try_steps(SIDE_BY_SIDE)
        if search.hint:
            yield (search.hint // DOWN - 1) * columns + search.hint % DOWN - 1
        if search.hint or search.mines_left == mines_left:
            return


class _Search:
    def __init__(
        self, columns: int, rows: int, count: int, numbers: bytearray, flags: bytearray
    ) -> None:
        self.mines_left = count
        self.hint = 0  # A place, or 0 for none yet.
        self._difficulty = 0
        size = (rows + 2) * DOWN
        # An open place holds its number less the proved mines around it.
        self._map = places = bytearray(bytes((_MARGIN,)) * size)
        self._flags = bytearray(size)
        # The proved mines around each place that the player has yet to work out and flag.
        self._unflagged = bytearray(size)
        for cell in range(0, columns * rows, columns):
            place = place_of(cell, columns)
            places[place : place + columns] = numbers[cell : cell + columns]
            self._flags[place : place + columns] = flags[cell : cell + columns]
        # An empty cell says nothing: its neighbours opened with it.
        self._clues = [place for place in range(DOWN, size - DOWN) if 0 < places[place] < CLOSED]

    def try_steps(self, shape: Shape) -> Iterator[None]:
        side_a, side_b, partner = shape
        places, effort = self._map, _EFFORT_PER_SLICE
        for clue in self._clues:
            if places[clue + partner] >= CLOSED:
                continue
            if effort >= _EFFORT_PER_SLICE:
                effort = 0
                yield None
            # How many more mines side a holds than side b.
            surplus = places[clue] - (places[clue + partner] if partner else 0)
            mines_left = self.mines_left
            if surplus >= 0 and surplus == self._count_closed(clue, side_a):
                self._take(clue, partner, side_a, side_b)
            elif surplus <= 0 and -surplus == self._count_closed(clue, side_b):
                self._take(clue, partner, side_b, side_a)
            effort += 1 + mines_left - self.mines_left
        yield None

    def offer_the_rest(self) -> None:
        """Every mine is proved, so any other closed cell is safe."""
        for place in range(DOWN, len(self._map) - DOWN):
            if self._map[place] == CLOSED and (not self.hint or self._flags[place]):
                self.hint = place

    def _count_closed(self, clue: int, side: Offsets) -> int:
        places, count = self._map, 0
        for offset in side:
            if places[clue + offset] == CLOSED:
                count += 1
        return count

    def _take(self, clue: int, partner: int, mined: Offsets, safe: Offsets) -> None:
        """Keep the easiest safe cell so far as the hint, and note the mines."""
        places = self._map
        unflagged = self._unflagged[clue] + self._unflagged[clue + partner]
        for offset in safe:
            if places[clue + offset] == CLOSED:
                # Among equals a wrong flag comes first, since it misleads until it is gone.
                difficulty = 2 * unflagged - self._flags[clue + offset]
                if not self.hint or difficulty < self._difficulty:
                    self.hint, self._difficulty = clue + offset, difficulty
        for offset in mined:
            if places[clue + offset] == CLOSED:
                self._mark_mine(clue + offset)

    def _mark_mine(self, mine: int) -> None:
        places, unflagged = self._map, not self._flags[mine]
        places[mine] = _MINE
        self.mines_left -= 1
        for offset in AROUND:
            if places[mine + offset] < CLOSED:
                places[mine + offset] -= 1
                self._unflagged[mine + offset] += unflagged
