"""The steps of logic that the dealer builds boards from and the hints retrace.

A step takes two sets of undecided cells, and finds one all mines and the other all safe:

    one number      x x x       two numbers side by side,       x . . o
                    x A x       or one above the other          x A B o
                    x x x                                       x . . o

One number decides its cells when it lacks no mine, or all of them; the other set is empty. Two
numbers share the cells marked `.`, so their difference is the mines in x less the mines in o.

A cell's place is its index on a map with a margin, where each neighbour is a constant offset.
"""

from __future__ import annotations

DOWN = 18  # The widest grid and its margins.

AROUND = (-DOWN - 1, -DOWN, -DOWN + 1, -1, 1, DOWN - 1, DOWN, DOWN + 1)

# A step's shape, as offsets from A: the cells marked x, those marked o, and B.
ALONE = (AROUND, (), 0)
SIDE_BY_SIDE = ((-DOWN - 1, -1, DOWN - 1), (-DOWN + 2, 2, DOWN + 2), 1)
STACKED = ((-DOWN - 1, -DOWN, -DOWN + 1), (2 * DOWN - 1, 2 * DOWN, 2 * DOWN + 1), DOWN)


def place_of(cell: int, columns: int) -> int:
    return (cell // columns + 1) * DOWN + cell % columns + 1
