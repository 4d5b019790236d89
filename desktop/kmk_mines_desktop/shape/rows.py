"""Ways to cut a keymap into physical rows, the likeliest first."""

from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise, zip_longest
from typing import NamedTuple

from kmk_mines_desktop.shape.rectangle import Chart
from kmk_mines_desktop.shape.sketch import Sketch

Rows = list[list[int]]
_WIDTHS = range(8, 25)
_HALF_WIDTHS = range(4, 10)
_HEIGHTS = range(3, 8)


class Proposal(NamedTuple):
    rows: Rows
    has_known_ends: bool  # Otherwise a key at one row's end may begin the next.


def proposals(sketch: Sketch) -> Iterator[Proposal]:
    slots = list(range(sketch.slot_count))
    cuts = [*map(_cut, sketch.drawn), *_by_sides(sketch), *map(_cut, sketch.written)]
    by_wires = list(_by_wires(sketch))
    cuts += [*by_wires, *(rows for lines in by_wires for rows in _duplex(lines))]
    cuts += [_turned(rows) for rows in cuts]
    cuts += [_turned(_chunks(slots, high)) for high in _HEIGHTS if len(slots) % high == 0]
    guesses = [*(_chunks(slots, width) for width in _WIDTHS), *_half_after_half(sketch)]
    for has_known_ends, candidates in ((True, cuts), (False, guesses)):
        for rows in candidates:
            if 3 <= len(rows) <= 12:
                for mirrored in _mirror_images(sketch, rows):
                    yield Proposal(mirrored, has_known_ends)
                    yield Proposal(mirrored[::-1], has_known_ends)


def chart_without_letters(sketch: Sketch) -> Chart | None:
    """Only from rows that the owner has drawn. A line of the source may be a row of the matrix."""
    if not sketch.drawn or len(sketch.drawn[0]) <= 3:
        return None
    rows = _cut(sketch.drawn[0])
    shapes = [[slot in sketch.right_slots for slot in row] for row in rows]
    height = len(list(next(groupby(shapes[:-1]))[1]))
    is_whole = all(slot in sketch.switches for row in rows[:height] for slot in row)
    if not is_whole or height < 3 or shapes[0] != sorted(shapes[0]):
        return None
    if sketch.right_slots and len(set(shapes[0])) < 2:
        return None
    places = {(x, y): slot for y, row in enumerate(rows[:height]) for x, slot in enumerate(row)}
    return Chart(places, rows[height:], is_certain=False)


def _cut(lengths: list[int]) -> Rows:
    return [list(range(*ends)) for ends in pairwise(accumulate(lengths, initial=0))]


def _chunks(slots: list[int], size: int) -> Rows:
    return [slots[at : at + size] for at in range(0, len(slots), size)]


def _turned(columns: Rows) -> Rows:
    return [[slot for slot in row if slot is not None] for row in zip_longest(*columns)]


def _by_sides(sketch: Sketch) -> Iterator[Rows]:
    """A row ends where the keymap steps back to the half on which it began."""
    sides = [slot in sketch.right_slots for slot in range(sketch.slot_count)]
    runs = [len(list(run)) for _, run in groupby(sides)]
    yield _cut([sum(runs[at : at + 2]) for at in range(0, len(runs), 2)])


def _by_wires(sketch: Sketch) -> Iterator[Rows]:
    for axis in (0, 1):
        lines = [wires and wires[axis] for wires in sketch.wiring]
        yield _cut([len(list(run)) for _, run in groupby(lines)])


def _duplex(lines: Rows) -> Iterator[Rows]:
    """Each row of keys takes two lines of the matrix: key by key in turn, or half and half."""
    for first in (0, 1) if len(lines) % 2 == 0 else ():
        pairs = list(zip(lines[first::2], lines[1 - first :: 2], strict=True))
        yield [sum(_turned([one, other]), []) for one, other in pairs]
        yield [one + other for one, other in pairs]


def _half_after_half(sketch: Sketch) -> Iterator[Rows]:
    right = sorted(sketch.right_slots)
    left = [slot for slot in range(sketch.slot_count) if slot not in right]
    for width in _HALF_WIDTHS if right else ():
        pairs = zip_longest(_chunks(left, width), _chunks(right, width), fillvalue=list[int]())
        yield [one + other for one, other in pairs]


def _mirror_images(sketch: Sketch, rows: Rows) -> Iterator[Rows]:
    """As it is, and with either half or both listed from right to left."""
    if sketch.right_slots:
        right = sketch.right_slots
        halves = [([s for s in r if s not in right], [s for s in r if s in right]) for r in rows]
    else:
        halves = [(row[: len(row) // 2], row[len(row) // 2 :]) for row in rows]
        yield [row[::-1] for row in rows]
    for left_way, right_way in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        yield [one[::left_way] + other[::right_way] for one, other in halves]
