"""Mines at random, anywhere but in the 3 x 3 around the first tap."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import RandRange
    from kmk_mines.stage.grid import Grid

_MINES_PER_SLICE = const(32)


def deal_at_random(
    grid: Grid, count: int, first: int, randrange: RandRange, mines: bytearray
) -> Iterator[None]:
    free = list(grid.around(first)) + [first]
    cells = [cell for cell in range(grid.size) if cell not in free]
    for placed in range(count):
        if placed % _MINES_PER_SLICE == 0:
            yield None
        mines[cells.pop(randrange(len(cells)))] = 1
