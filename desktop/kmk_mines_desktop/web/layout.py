"""Where the page puts the keys and the OLEDs, on a wide screen and on a narrow one."""

from collections.abc import Sequence
from typing import NamedTuple

from kmk_mines.stage.grid import Grid
from kmk_mines_desktop.sim.geometry import MountedOled
from kmk_mines_desktop.sim.grid_rows import in_rows
from kmk_mines_desktop.sim.hardware import Key

_SEAM = 0.4  # Between halves that have nothing to show there.
_LONGEST_REACH = 2.5  # Thumb keys that keep the halves this much further apart are moved.
_ROW_WITHOUT_A_GRID = 12
_OLED_ROW_HEIGHT = 2.8  # On a narrow screen.


class Place(NamedTuple):
    """Of the middle. Lengths are in keys, and the angle is clockwise."""

    x: float
    y: float
    width: float = 1
    height: float = 1
    angle: float = 0


class Layout(NamedTuple):
    keys: list[Place]  # By slot.
    oleds: list[Place]

    def size(self) -> tuple[float, float]:
        boxes = [_upright(place) for place in (*self.keys, *self.oleds)]
        return (
            max(box.x + box.width / 2 for box in boxes),
            max(box.y + box.height / 2 + 0.2 * bool(box.angle) for box in boxes),
        )


def wide_layout(keys: Sequence[Key], oleds: Sequence[MountedOled], grid: Grid | None) -> Layout:
    """The keyboard's own shape. With no OLED between them, the halves move together."""
    places = [Place(key.x, key.y, key.width, 1, key.angle) for key in keys]
    halves = [[n for n, key in enumerate(keys) if key.side == side] for side in ("left", "right")]
    if grid and all(set(half) & set(grid.slots) for half in halves) and not oleds:
        cells = [[slot for slot in half if slot in grid.slots] for half in halves]
        if _gap(places, cells) - _gap(places, halves) > _LONGEST_REACH:
            for half, own_cells in zip(halves, cells, strict=True):
                _line_up_below(places, [slot for slot in half if slot not in own_cells], own_cells)
        shift = max(0, _gap(places, halves) - _SEAM)
        for slot in halves[1]:
            places[slot] = places[slot]._replace(x=places[slot].x - shift)
    return Layout(places, [_oled_place(oled, oled.x, oled.y) for oled in oleds])


def narrow_layout(keys: Sequence[Key], oleds: Sequence[MountedOled], grid: Grid | None) -> Layout:
    """The cells fill the width. Below them come the controls, the other keys and the OLEDs."""
    columns = grid.columns if grid else _ROW_WITHOUT_A_GRID
    rows = in_rows(grid.slots, columns) if grid else []
    if grid:
        controls = (grid.hide, grid.counter, grid.note, grid.menu, grid.level, grid.new)
        rows.append(list(dict.fromkeys(controls)))
    others = [slot for slot in range(len(keys)) if not any(slot in row for row in rows)]
    rows += in_rows(others, columns)
    places = {
        slot: Place((at + 0.5) * columns / len(row), y + 0.5, columns / len(row))
        for y, row in enumerate(rows)
        for at, slot in enumerate(row)
    }
    y = len(rows) + _OLED_ROW_HEIGHT / 2
    below = [Place((at + 0.5) * columns / len(oleds), y) for at in range(len(oleds))]
    return Layout(
        [places[slot] for slot in range(len(keys))],
        [_oled_place(oled, at.x, at.y) for oled, at in zip(oleds, below, strict=True)],
    )


def _oled_place(oled: MountedOled, x: float, y: float) -> Place:
    width = 2.6 if oled.display.height == 32 else 1.75
    return Place(x, y, width, width * oled.display.height / oled.display.width, -90 * oled.upright)


def _upright(place: Place) -> Place:
    is_on_end = abs(place.angle) == 90
    return Place(place.x, place.y, place.height, place.width) if is_on_end else place


def _edges(places: list[Place], slots: list[int]) -> tuple[float, float]:
    return (
        min(places[slot].x - places[slot].width / 2 for slot in slots),
        max(places[slot].x + places[slot].width / 2 for slot in slots),
    )


def _gap(places: list[Place], halves: list[list[int]]) -> float:
    return _edges(places, halves[1])[0] - _edges(places, halves[0])[1]


def _line_up_below(places: list[Place], thumbs: list[int], cells: list[int]) -> None:
    left, right = _edges(places, cells)
    y = max(places[slot].y for slot in cells) + 1.1
    for at, slot in enumerate(sorted(thumbs, key=lambda slot: places[slot].x)):
        width = (right - left) / len(thumbs)
        places[slot] = Place(left + (at + 0.5) * width, y, width)
