"""From the keys whose places are known to a grid: the largest rectangle, and four controls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from kmk_mines_desktop.shape.sketch import Sketch

NARROWEST, WIDEST, FEWEST_ROWS, MOST_ROWS = 8, 16, 3, 5
CONTROL_COUNT = 4
FEWEST_KEYS = NARROWEST * FEWEST_ROWS + CONTROL_COUNT
# The left hand's columns count from 0 and the right hand's from here. Those between are optional.
HAND, RIGHT_HAND = 5, 100

_NAVIGATION = ("Left", "Down", "Up", "Right", "Home", "End", "PageUp", "PageDown")

Places = dict[tuple[int, int], int]  # The slot at each column and row.


class Shape(NamedTuple):
    rows: list[list[int]]
    controls: list[int]
    start: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return sum(map(len, self.rows))

    @property
    def slots(self) -> set[int]:
        return set(self.controls).union(*self.rows)


@dataclass
class Chart:
    places: Places
    below: list[list[int]]  # The rows under those.
    is_certain: bool = True  # Enough to call another grid wrong.
    is_staggered: bool = False

    def contradicts(self, rows: Sequence[Sequence[int]]) -> bool:
        """Whether two keys that touch in this grid lie otherwise under the fingers."""
        spots = {slot: spot for spot, slot in self.places.items()}

        def steps(lines: Sequence[Sequence[int]]) -> Iterator[tuple[int, int, int]]:
            for one, other in (pair for line in lines for pair in pairwise(line)):
                if one in spots and other in spots:
                    yield spots[one][0], spots[other][0], spots[other][1] - spots[one][1]

        columns = list(zip(*rows, strict=True))
        return any(down or not _touch(x, to) for x, to, down in steps(rows)) or any(
            (to, down) != (x, 1) for x, to, down in steps(columns)
        )

    def largest_shape(self, sketch: Sketch) -> Shape | None:
        doubled = sketch.doubled
        shapes = [Shape(rows, self.controls(sketch, rows, doubled)) for rows in self._rectangles()]
        whole = [s for s in shapes if len(s.controls) == CONTROL_COUNT and not s.slots & doubled]
        return max(whole, key=lambda shape: shape.size, default=None)

    def largest_rectangle(self) -> list[list[int]]:
        """Empty if none is large enough."""
        return max(self._rectangles(), key=lambda rows: sum(map(len, rows)), default=[])

    def _rectangles(self) -> Iterator[list[list[int]]]:
        """Of equal ones, the lowest and the most central come first."""
        xs, ys = ({spot[axis] for spot in self.places} for axis in (0, 1))
        for top in sorted(ys, reverse=True):
            for height in range(FEWEST_ROWS, MOST_ROWS + 1):
                rows = range(top, top + height)
                full = sorted(x for x in xs if all((x, y) in self.places for y in rows))
                for width in range(NARROWEST, min(WIDEST, len(full)) + 1):
                    firsts = range(len(full) - width + 1)
                    for first in sorted(firsts, key=lambda at: abs(2 * at + width - len(full))):
                        columns = full[first : first + width]
                        if all(_touch(*pair) for pair in pairwise(columns)):
                            yield [[self.places[x, y] for x in columns] for y in rows]

    def controls(self, sketch: Sketch, rows: list[list[int]], doubled: set[int]) -> list[int]:
        """The outer two keys on each side, of the first row below that has them."""
        unfit = doubled.union(*rows) | {
            s for s, key in sketch.switches.items() if not key.has_a_name
        }
        beside = [self.places[spot] for spot in sorted(self.places)]
        unplaced = [slot for slot in sketch.switches if slot not in beside]
        lists = [*self.below, sum(self.below, []), unplaced, beside + unplaced]
        for listed in lists:
            keys = [slot for slot in listed if slot in sketch.switches and slot not in unfit]
            near = [slot for slot in keys if not self._is_far(sketch.switches[slot].symbol)]
            if controls := _outer_keys(sketch, near) or _outer_keys(sketch, keys):
                return controls
        return keys[:CONTROL_COUNT]

    def _is_far(self, symbol: str) -> bool:
        """From the grid: on a number pad, or in the navigation block beside staggered rows."""
        return symbol.startswith("Pad") or self.is_staggered and symbol in _NAVIGATION


def _outer_keys(sketch: Sketch, keys: list[int]) -> list[int]:
    left = [slot for slot in keys if slot not in sketch.right_slots]
    right = [slot for slot in keys if slot in sketch.right_slots or not sketch.right_slots]
    return left[:2] + right[-2:] if len({*left[:2], *right[-2:]}) == CONTROL_COUNT else []


def _touch(x: int, next_x: int) -> bool:
    return next_x == x + 1 or HAND - 1 <= x < next_x <= RIGHT_HAND
