"""Mines at random, anywhere but in the 3 x 3 around the first tap."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import Below

_MINES_PER_SLICE = const(32)


def deal(
    columns: int, rows: int, count: int, first: int, below: Below, mines: bytearray
) -> Iterator[None]:
    row, column = divmod(first, columns)
    places = [
        y * columns + x
        for y in range(rows)
        for x in range(columns)
        if abs(x - column) > 1 or abs(y - row) > 1
    ]
    for placed in range(count):
        if placed % _MINES_PER_SLICE == 0:
            yield None
        mines[places.pop(below(len(places)))] = 1
