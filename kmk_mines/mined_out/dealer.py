"""Fair fields: one number at a time leads to the key and the gate, and zeros alone to neither.

A field is dealt at random and walked by logic, until one passes. Half of them begin with three
mines around a cell at the edge. A chest goes behind such a wall: that is what the shield is for.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.mined_out.board import AROUND, CHEST, COUNT, DOWN, ITEM, KEY, MINE, SHIELD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.mined_out.board import Board
    from kmk_mines.protocols import Below

# What a place that a walker has yet to decide really is. The sum over four neighbours tells
# which kinds there are. The margin, the gate and all that is decided are 0.
_SAFE = const(1)
_MINED = const(8)
_FREE = const(48)  # Safe for all to see: an end column, or an item.

_MOST_DRAFTS = const(3000)  # Even on the hardest grid, 16 x 3, about one in fifty passes.
_PATIENCE = const(12)  # Drafts with a wall. On a small grid it may take all the mines.
_CLUES_A_SLICE = const(24)


def deal(columns: int, rows: int, count: int, below: Below, board: Board) -> Iterator[None]:
    inner = [row * DOWN + x for row in range(1, rows + 1) for x in range(2, columns)]
    line = bytes((0, _FREE) + (_SAFE,) * (columns - 2) + (_FREE,)) + bytes(DOWN - columns - 1)
    ground = bytes(DOWN) + line * rows + bytes(DOWN)
    walls = _PATIENCE * below(2)  # Chance alone builds few.
    for draft in range(_MOST_DRAFTS):
        yield None
        first = (1 + below(rows)) * DOWN + 1
        gate = (1 + below(rows)) * DOWN + columns
        safe, wall = inner[:], []
        if draft < walls:
            place = (rows if below(2) else 1) * DOWN + 3 + below(columns - 4)
            wall = [place + offset for offset in AROUND if place + offset in safe]
        cells, truth = bytearray(len(ground)), bytearray(ground)
        truth[first] = truth[gate] = 0
        for _ in range(count):
            place = safe.pop(safe.index(wall.pop()) if wall else below(len(safe)))
            truth[place] = _MINED
            cells[place] |= MINE
            for offset in AROUND:
                cells[place + offset] += 1
        seen = bytearray(len(cells))
        yield from _walk_by_logic(bytearray(truth), first, seen)
        opened = [place for place in safe if seen[place]]
        if not _is_near(seen, gate) or len(opened) < 4:
            continue
        walled = [p for p in safe if not seen[p] and _is_behind_one(seen, truth, p)]
        left = [place for place in opened if place % DOWN <= columns // 2] or opened
        for item, places in ((SHIELD, left), (CHEST, opened), (CHEST, walled or opened)):
            place = places[below(len(places))]
            cells[place] |= item * ITEM
            truth[place] = _FREE
            if place in opened:
                opened.remove(place)
        yield None
        near = _walk_by_zeros(cells, truth, first)
        places = [place for place in opened if not near[place]]
        if places and not near[gate]:
            cells[places[below(len(places))]] |= KEY * ITEM
            board.cells = cells
            board.gate = gate
            board.step(first)
            board.moved = False
            return
    raise ValueError("no fair field for this grid and mine count")


def _walk_by_logic(undecided: bytearray, first: int, seen: bytearray) -> Iterator[None]:
    """Mark every place that is provably safe. A number decides its neighbours if all are alike."""
    seen[first] = 1
    clues, effort = [first], _CLUES_A_SLICE // 2
    has_learnt = True
    while has_learnt:
        has_learnt = False
        stuck = []
        for clue in clues:  # Which grows.
            kinds = undecided[clue + 1] + undecided[clue - 1]
            kinds += undecided[clue + DOWN] + undecided[clue - DOWN]
            if not kinds:
                continue
            is_mixed = kinds % _MINED and kinds % _FREE >= _MINED
            if is_mixed:
                stuck.append(clue)
                if kinds < _FREE:
                    continue
            has_learnt = True
            for offset in AROUND:
                place = clue + offset
                kind = undecided[place]
                if kind == _FREE or kind and not is_mixed:
                    undecided[place] = 0
                    if kind != _MINED:
                        seen[place] = 1
                        clues.append(place)
            effort += 1
            if effort >= _CLUES_A_SLICE:
                effort = 0
                yield None
        clues = stuck


def _walk_by_zeros(cells: bytearray, undecided: bytearray, first: int) -> bytearray:
    """The places that a walker who heeds only zeros reaches, or stands beside."""
    near, clues = bytearray(len(cells)), [first]
    for clue in clues:  # Which grows.
        is_zero = not cells[clue] & COUNT
        for offset in AROUND:
            place = clue + offset
            near[place] = 1
            if undecided[place] == _FREE or is_zero and undecided[place]:
                undecided[place] = 0
                clues.append(place)
    return near


def _is_near(seen: bytearray, place: int) -> int:
    return seen[place + 1] or seen[place - 1] or seen[place + DOWN] or seen[place - DOWN]


def _is_behind_one(seen: bytearray, ground: bytearray, place: int) -> bool:
    """Whether a single step that may be a mine leads there."""
    if not _is_near(seen, place):
        for offset in AROUND:
            if ground[place + offset] and _is_near(seen, place + offset):
                return True
    return False
