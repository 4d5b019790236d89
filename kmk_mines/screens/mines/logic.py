"""The steps of logic that the dealer builds boards from and the hints retrace.

A step takes two sides, sets of undecided cells, and finds one all mines and the other all safe:

    one number      a a a       two numbers side by side,       a . . b
                    a A a       or stacked                      a A B b
                    a a a                                       a . . b

One number decides its cells when it lacks no mine, or all of them; its other side is empty. Two
numbers share the cells marked `.`, so their difference is the mines in a less the mines in b.

These searches are the game's inner loop, so they do without the grid:
a cell's place is its index on a map with a margin, where each neighbour is a constant offset.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    Offsets = tuple[int, ...]
    Shape = tuple[Offsets, Offsets, int]  # As offsets from A: side a, side b, and B.

DOWN = const(18)  # The widest grid and its margins.

AROUND = (-DOWN - 1, -DOWN, -DOWN + 1, -1, 1, DOWN - 1, DOWN, DOWN + 1)

ALONE: Shape = (AROUND, (), 0)
SIDE_BY_SIDE: Shape = ((-DOWN - 1, -1, DOWN - 1), (-DOWN + 2, 2, DOWN + 2), 1)
STACKED: Shape = ((-DOWN - 1, -DOWN, -DOWN + 1), (2 * DOWN - 1, 2 * DOWN, 2 * DOWN + 1), DOWN)


def place_of(cell: int, columns: int) -> int:
    return (cell // columns + 1) * DOWN + cell % columns + 1
