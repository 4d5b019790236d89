"""A hint: one closed cell that the open numbers and the mine count prove safe.

The search knows every step that the dealer builds with, and no step stops holding when more cells
open, so a fair board always has a hint. Flags prove nothing: they only choose among proved cells.
"""

from __future__ import annotations

from kmk_mines.mines.board import CLOSED
from kmk_mines.mines.logic import ALONE, DOWN, SIDE_BY_SIDE, STACKED, place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.mines.logic import Offsets, Shape

_MINE, _MARGIN = CLOSED + 1, CLOSED + 2
_STEPS_PER_SLICE = 3


def find_hint(
    columns: int, rows: int, count: int, numbers: bytearray, flags: bytearray
) -> Iterator[int | None]:
    """Yield None between slices, and last the hinted cell, if there is one."""
    search = _Search(columns, rows, count, numbers, flags)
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
        self._seen = bytearray(bytes((_MARGIN,)) * ((rows + 2) * DOWN))
        self._flags = bytearray((rows + 2) * DOWN)
        for cell in range(0, columns * rows, columns):
            place = place_of(cell, columns)
            self._seen[place : place + columns] = numbers[cell : cell + columns]
            self._flags[place : place + columns] = flags[cell : cell + columns]
        self._clues = [place for place, seen in enumerate(self._seen) if 0 < seen < CLOSED]

    def try_steps(self, shape: Shape) -> Iterator[None]:
        for index, clue in enumerate(self._clues[:]):
            if index % _STEPS_PER_SLICE == 0:
                yield None
            if self._seen[clue + shape[2]] < CLOSED:
                self._try_step(clue, shape)
        yield None

    def offer_the_rest(self) -> None:
        self._offer([place for place, seen in enumerate(self._seen) if seen == CLOSED], 0)

    def _try_step(self, clue: int, shape: Shape) -> None:
        side_a, side_b, partner = shape
        closed_a, mines_a = self._split(clue, side_a)
        closed_b, mines_b = self._split(clue, side_b)
        if not closed_a and not closed_b:
            if not partner:
                self._clues.remove(clue)
            return
        surplus = self._seen[clue] - len(mines_a) + len(mines_b)  # Of side a's mines over side b's.
        if partner:
            surplus -= self._seen[clue + partner]
        if surplus == len(closed_a):
            mined, safe = closed_a, closed_b
        elif -surplus == len(closed_b):
            mined, safe = closed_b, closed_a
        else:
            return
        for place in mined:
            self._seen[place] = _MINE
        self.mines_left -= len(mined)
        if safe:
            # Each mine that the player has not flagged is one more thing for them to work out.
            unflagged = 0
            for place in mines_a + mines_b:
                unflagged += not self._flags[place]
            self._offer(safe, unflagged)

    def _split(self, clue: int, side: Offsets) -> tuple[list[int], list[int]]:
        """A side's undecided places, and its proved mines."""
        closed, mines, seen = [], [], self._seen
        for offset in side:
            place = clue + offset
            if seen[place] == CLOSED:
                closed.append(place)
            elif seen[place] == _MINE:
                mines.append(place)
        return closed, mines

    def _offer(self, safe: list[int], unflagged: int) -> None:
        for place in safe:
            # Among equals a wrong flag comes first, since it misleads until it is gone.
            difficulty = 2 * unflagged - self._flags[place]
            if not self.hint or difficulty < self._difficulty:
                self.hint, self._difficulty = place, difficulty
