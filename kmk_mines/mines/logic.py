"""The steps of logic that the dealer builds boards from and the hints retrace.

A step compares two sets of undecided cells, and finds one all mines and the other all safe:

    one number      x x x       two numbers side by side,       x . . o
                    x A x       or one above the other          x A B o
                    x x x                                       x . . o

One number decides its cells when it lacks no mine, or all of them; the other set is empty. Two
numbers share the cells marked `.`, so their difference is the mines in x less the mines in o.

Cells are addressed as places on a map with a margin, so that a neighbour is a constant offset.
"""

from __future__ import annotations

DOWN = 18  # The widest grid and its margins.
PLACES = 7 * DOWN  # The tallest grid and its margins.

AROUND = (-DOWN - 1, -DOWN, -DOWN + 1, -1, 1, DOWN - 1, DOWN, DOWN + 1)

# A step's shape, as offsets from A: B, the cells marked x, and the cells marked o.
ALONE = (0, AROUND, ())
SIDE_BY_SIDE = (1, (-DOWN - 1, -1, DOWN - 1), (-DOWN + 2, 2, DOWN + 2))
STACKED = (DOWN, (-DOWN - 1, -DOWN, -DOWN + 1), (2 * DOWN - 1, 2 * DOWN, 2 * DOWN + 1))


def place_of(cell: int, columns: int) -> int:
    return (cell // columns + 1) * DOWN + cell % columns + 1


def select(states: bytearray, state: int, place: int, offsets: tuple[int, ...]) -> list[int]:
    """The places at these offsets from `place` that are in this state."""
    found = []
    for offset in offsets:  # A comprehension would allocate a closure too.
        if states[place + offset] == state:
            found.append(place + offset)
    return found
