"""Fair fields: one number at a time leads to the key and the gate, and zeros alone to neither.

A field is dealt at random and walked by logic, until one passes. Half of them begin with three
mines around a cell at the edge. A chest goes behind such a wall: that is what the shield is for.
"""

from __future__ import annotations

from kmk_mines.mined_out.board import AROUND, CHEST, COUNT, DOWN, ITEM, KEY, MINE, SHIELD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.mined_out.board import Board
    from kmk_mines.protocols import Below

# What a walker knows of a place. The gate counts as margin: safe, and no way through.
_MARGIN, _UNKNOWN, _SAFE, _SEEN, _MINE = range(5)
_MOST_DRAFTS = 3000  # Even on the hardest grid, 16 x 3, about one in fifty passes.
_PATIENCE = 12  # Drafts with a wall. On a small grid it may take all the mines, and never pass.
_CELLS_A_SLICE = 12


def deal(columns: int, rows: int, count: int, below: Below, board: Board) -> Iterator[None]:
    inner = [row * DOWN + x for row in range(1, rows + 1) for x in range(2, columns)]
    walls = _PATIENCE * below(2)  # Chance alone builds few.
    for draft in range(_MOST_DRAFTS):
        yield None
        first = (1 + below(rows)) * DOWN + 1
        gate = (1 + below(rows)) * DOWN + columns
        cells = bytearray((rows + 2) * DOWN)
        safe = inner[:]
        wall = []
        if draft < walls:
            place = (rows if below(2) else 1) * DOWN + 3 + below(columns - 4)
            wall = [place + offset for offset in AROUND if place + offset in safe]
        for _ in range(count):
            place = safe.pop(safe.index(wall.pop()) if wall else below(len(safe)))
            cells[place] |= MINE
            for offset in AROUND:
                cells[place + offset] += 1
        known = bytearray(len(cells))
        yield from _walk(cells, first, gate, known, 4)
        opened = [place for place in safe if known[place] == _SEEN]
        if not _near(known, gate) or len(opened) < 4:
            continue
        yield None
        walled = [p for p in safe if known[p] != _SEEN and _is_behind_one(known, p)]
        yield None
        left = [place for place in opened if place % DOWN <= columns // 2] or opened
        for item, places in ((SHIELD, left), (CHEST, opened), (CHEST, walled or opened)):
            place = places[below(len(places))]
            cells[place] |= item * ITEM
            if place in opened:
                opened.remove(place)
        known = bytearray(len(cells))
        yield from _walk(cells, first, gate, known, 0)
        yield None
        places = [p for p in opened if known[p] != _SEEN and not _near(known, p)]
        if places and not _near(known, gate):
            cells[places[below(len(places))]] |= KEY * ITEM
            board.cells = cells
            board.gate = gate
            board.step(first)
            board.moved = False
            return
    raise ValueError("no fair field for this grid and mine count")


def _walk(cells: bytearray, first: int, gate: int, known: bytearray, most: int) -> Iterator[None]:
    """Go everywhere that is provably safe, heeding only the numbers up to `most`."""
    yield None
    columns = gate % DOWN
    ones = bytes((_SAFE,) + (_UNKNOWN,) * (columns - 2) + (_SAFE,))
    for at in range(DOWN + 1, len(cells) - DOWN, DOWN):
        known[at : at + columns] = ones
    known[gate] = _MARGIN
    known[first] = _SEEN
    clues = [first]
    effort = looked = 0
    while looked < len(clues):  # Until a whole round teaches nothing.
        effort += 1
        if effort % _CELLS_A_SLICE == 0:
            yield None
        clue = clues.pop(0)
        mines = safe = 0
        looked += 1
        for offset in AROUND:
            place = clue + offset
            if known[place] == _SAFE or known[place] == _UNKNOWN and cells[place] >= ITEM:
                known[place] = _SEEN
                clues.append(place)
                looked = 0
            elif known[place] == _UNKNOWN:
                if cells[place] & MINE:
                    mines += 1
                else:
                    safe += 1
        if mines and safe or cells[clue] & COUNT > most:
            clues.append(clue)
            continue
        looked = 0
        for offset in AROUND if mines or safe else ():
            if known[clue + offset] == _UNKNOWN:
                known[clue + offset] = _MINE if mines else _SEEN
                if safe:
                    clues.append(clue + offset)


def _near(known: bytearray, place: int) -> bool:
    for offset in AROUND:
        if known[place + offset] == _SEEN:
            return True
    return False


def _is_behind_one(known: bytearray, place: int) -> bool:
    """Whether a single step that may be a mine leads there."""
    for offset in AROUND:
        if known[place + offset] and _near(known, place + offset):
            return not _near(known, place)
    return False
