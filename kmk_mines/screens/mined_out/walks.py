"""How far logic gets on a draft of a field, and how far zeros alone do.

For speed it works on a map with a margin, where each neighbour of a place is a constant offset.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.screens.mined_out.board import COUNT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

DOWN = const(18)  # The widest grid and its margins.
BESIDE = (1, -DOWN, DOWN, -1)

# What a place that a walker has yet to decide really is. The sum over four neighbours tells
# which kinds there are. The margin, the gate and all that is decided are 0.
SAFE = const(1)
MINED = const(8)
FREE = const(48)  # Safe for all to see: an end column, or an item.

_CLUES_A_SLICE = const(24)


def walk_by_logic(undecided: bytearray, first: int, seen: bytearray) -> Iterator[None]:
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
            is_mixed = kinds % MINED and kinds % FREE >= MINED
            if is_mixed:
                stuck.append(clue)
                if kinds < FREE:
                    continue
            has_learnt = True
            for offset in BESIDE:
                place = clue + offset
                kind = undecided[place]
                if kind == FREE or kind and not is_mixed:
                    undecided[place] = 0
                    if kind != MINED:
                        seen[place] = 1
                        clues.append(place)
            effort += 1
            if effort >= _CLUES_A_SLICE:
                effort = 0
                yield None
        clues = stuck


def walk_by_zeros(cells: bytearray, undecided: bytearray, first: int) -> bytearray:
    """The places that a walker who heeds only zeros reaches, or stands beside."""
    near, clues = bytearray(len(cells)), [first]
    for clue in clues:  # Which grows.
        is_zero = not cells[clue] & COUNT
        for offset in BESIDE:
            place = clue + offset
            near[place] = 1
            if undecided[place] == FREE or is_zero and undecided[place]:
                undecided[place] = 0
                clues.append(place)
    return near


def is_near(seen: bytearray, place: int) -> int:
    return seen[place + 1] or seen[place - 1] or seen[place + DOWN] or seen[place - DOWN]


def is_behind_one(seen: bytearray, ground: bytearray, place: int) -> bool:
    """Whether a single step that may be a mine leads there."""
    if not is_near(seen, place):
        for offset in BESIDE:
            if ground[place + offset] and is_near(seen, place + offset):
                return True
    return False
