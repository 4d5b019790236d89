"""Fair fields: one number at a time leads to the key and the gate, and zeros alone to neither.

A field is dealt at random and walked by logic, until one passes. Half of them begin with three
mines around a cell at the edge. A chest goes behind such a wall: that is what the shield is for.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.screens.mined_out.board import CHEST, ITEM, KEY, MINE, SHIELD
from kmk_mines.screens.mined_out.walks import (
    BESIDE,
    DOWN,
    FREE,
    MINED,
    SAFE,
    is_behind_one,
    is_near,
    walk_by_logic,
    walk_by_zeros,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import RandRange
    from kmk_mines.screens.mined_out.board import Board
    from kmk_mines.stage.grid import Grid

_MOST_DRAFTS = const(3000)  # Even on the hardest grid, 16 x 3, about one in fifty passes.
_PATIENCE = const(12)  # Drafts with a wall. On a small grid it may take all the mines.


def deal(grid: Grid, count: int, randrange: RandRange, board: Board) -> Iterator[None]:
    columns, rows = grid.columns, grid.rows
    inner = [row * DOWN + x for row in range(1, rows + 1) for x in range(2, columns)]
    line = bytes((0, FREE) + (SAFE,) * (columns - 2) + (FREE,)) + bytes(DOWN - columns - 1)
    ground = bytes(DOWN) + line * rows + bytes(DOWN)
    walls = _PATIENCE * randrange(2)  # Chance alone builds few.
    for draft in range(_MOST_DRAFTS):
        yield None
        first = (1 + randrange(rows)) * DOWN + 1
        gate = (1 + randrange(rows)) * DOWN + columns
        safe, wall = inner[:], []
        if draft < walls:
            place = (rows if randrange(2) else 1) * DOWN + 3 + randrange(columns - 4)
            wall = [place + offset for offset in BESIDE if place + offset in safe]
        cells, truth = bytearray(len(ground)), bytearray(ground)
        truth[first] = truth[gate] = 0
        for _ in range(count):
            place = safe.pop(safe.index(wall.pop()) if wall else randrange(len(safe)))
            truth[place] = MINED
            cells[place] |= MINE
            for offset in BESIDE:
                cells[place + offset] += 1
        seen = bytearray(len(cells))
        yield from walk_by_logic(bytearray(truth), first, seen)
        opened = [place for place in safe if seen[place]] if is_near(seen, gate) else []
        if len(opened) < 4:
            continue
        walled = [p for p in safe if not seen[p] and is_behind_one(seen, truth, p)]
        left = [place for place in opened if place % DOWN <= columns // 2] or opened
        for item, places in ((SHIELD, left), (CHEST, opened), (CHEST, walled or opened)):
            place = places[randrange(len(places))]
            cells[place] |= item * ITEM
            truth[place] = FREE
            if place in opened:
                opened.remove(place)
        yield None
        near = walk_by_zeros(cells, truth, first)
        places = [place for place in opened if not near[place]]
        if places and not near[gate]:
            cells[places[randrange(len(places))]] |= KEY * ITEM
            _lay(grid, cells, first, gate, board)
            return
    raise ValueError("no fair field for this grid and mine count")


def _lay(grid: Grid, cells: bytearray, first: int, gate: int, board: Board) -> None:
    columns = grid.columns
    board.cells = bytearray(grid.size)
    for row in range(grid.rows):
        place = (row + 1) * DOWN + 1
        board.cells[row * columns : (row + 1) * columns] = cells[place : place + columns]
    board.gate = gate // DOWN * columns - 1
    board.step((first // DOWN - 1) * columns)
    board.moved = False
