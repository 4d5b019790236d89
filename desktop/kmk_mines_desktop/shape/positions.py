"""Lines keys up by their places in pog.json, whatever their letters."""

from typing import NamedTuple

from kmk_mines_desktop.shape.rectangle import HAND, RIGHT_HAND, Chart, Places
from kmk_mines_desktop.shape.sketch import Position, Sketch

_FEWEST_KEYS = 9  # Of a hand's block. A smaller one is a cluster of thumb or arrow keys.


class _Block(NamedTuple):
    places: Places
    left: float
    top: float


def chart_by_positions(sketch: Sketch) -> Chart | None:
    """The largest block of keys that touch, and on a split the other hand's beside it."""
    waiting = {slot: place for slot, place in sketch.positions.items() if place.is_plain}
    blocks = []
    while waiting:
        blocks.append(_take_a_block(waiting))
    blocks = sorted(blocks, key=lambda block: len(block.places), reverse=True)[:2]
    if not blocks or len(blocks[0].places) < _FEWEST_KEYS:
        return None
    if 4 * len(blocks[-1].places) < 3 * len(blocks[0].places):  # A number pad, say.
        blocks.pop()
    *left, right = sorted(blocks, key=lambda block: block.left)
    places = {(RIGHT_HAND + x, y): slot for (x, y), slot in right.places.items()}
    for block in left:
        across, down = HAND - 1 - max(x for x, _ in block.places), round(block.top - right.top)
        places |= {(x + across, y + down): slot for (x, y), slot in block.places.items()}
    return _without_the_thumb_row(sketch, places)


def _take_a_block(waiting: dict[int, Position]) -> _Block:
    first = min(waiting, key=lambda slot: waiting[slot][:2])
    found = [(0, 0, first, waiting.pop(first))]
    places = {(0, 0): first}
    for x, y, _, here in found:  # Which grows.
        for slot, there in list(waiting.items()):
            step = _step(there.x - here.x, there.y - here.y)
            if step and (spot := (x + step[0], y + step[1])) not in places:
                places[spot] = slot
                found.append((*spot, slot, waiting.pop(slot)))
    left, top = (min(spot[axis] for spot in places) for axis in (0, 1))
    return _Block(
        {(x - left, y - top): slot for (x, y), slot in places.items()},
        min(place.x for *_, place in found),
        min(place.y - (y - top) for _, y, _, place in found),
    )


def _step(across: float, down: float) -> tuple[int, int] | None:
    """A staggered row lies up to half a key further right, and a column less than half lower."""
    if abs(abs(across) - 1) < 0.15 and abs(down) < 0.5:
        return round(across), 0
    if abs(abs(down) - 1) < 0.15 and -0.25 < across * round(down) <= 0.5:
        return 0, round(down)
    return None


def _without_the_thumb_row(sketch: Sketch, places: Places) -> Chart:
    positions = sketch.positions
    lowest = max(place.y for place in positions.values())
    thumb_rows = {y for (_, y), slot in places.items() if lowest - positions[slot].y < 0.5}
    cells = {
        (x, y): slot
        for (x, y), slot in places.items()
        if y not in thumb_rows and slot in sketch.switches
    }
    floor = max((positions[slot].y for slot in cells.values()), default=0)
    below = [slot for slot in positions if slot not in cells.values() and positions[slot].y > floor]
    return Chart(cells, [sorted(below, key=lambda slot: positions[slot].x)])
