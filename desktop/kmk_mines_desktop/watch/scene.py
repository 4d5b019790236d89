"""A watched keyboard as the page draws it. Keys are counted in the order of its `board`."""

from typing import Any

from kmk_mines.stage.grid import Grid
from kmk_mines_desktop.monitor.reading import Reading, ShownKey
from kmk_mines_desktop.sim.probe import names_by_slot
from kmk_mines_desktop.watch.description import Description
from kmk_mines_desktop.watch.view import View

_GAP = 0.2  # Between the halves, and above the controls.
_THUMBS = 6
_ROLES = {"hide": "Hide", "counter": "Counter", "level": "Level", "new": "New", "menu": "Menu"}


def draw(view: View) -> dict[str, Any]:
    keyboard = view.keyboard
    if not (keyboard and keyboard.grid):
        return {"board": {"keys": []}}
    slots, reading = list(places(keyboard.grid)), read(view)
    shape = board(keyboard, keyboard.grid)
    return {
        "board": shape,
        "down": [index for index, slot in enumerate(slots) if slot == view.pressed],
        "faces": [view.faces[slot].for_a_page() for slot in slots if view.faces],
        "texts": reading.texts(),
        "spoken": reading.spoken([key["legend"] for key in shape["keys"]]),
        "holds": reading.hold_times(shape["flagMs"]),
    }


def read(view: View) -> Reading:
    if not (view.faces and view.keyboard and (grid := view.keyboard.grid)):
        return Reading(view.screen, {}, False)
    names, faces = _names(grid), view.faces
    keys = [ShownKey(names[slot], faces[slot].letter, faces[slot].text) for slot in places(grid)]
    return Reading(view.screen, dict(enumerate(keys)), view.is_panel)


def board(keyboard: Description, grid: Grid) -> dict[str, Any]:
    names = _names(grid)
    keys = [
        {
            "x": x + 0.5,
            "y": y + 0.5,
            "width": 1 if slot in grid.slots else _thumb_width(grid),
            "name": names[slot],
            "legend": keyboard.keys[slot].legend,
            "role": _ROLES.get(names[slot]),
        }
        for slot, (x, y) in places(grid).items()
    ]
    return {"keys": keys, "flagMs": keyboard.start.flag_ms if keyboard.start else 0}


def places(grid: Grid) -> dict[int, tuple[float, float]]:
    """The cells, and below them the controls, with the two spare keys between."""

    def across(column: int) -> float:
        return column + _GAP * (0 < grid.gap <= column)

    spots = {
        slot: (across(cell % grid.columns), float(cell // grid.columns))
        for cell, slot in enumerate(grid.slots)
    }
    middle, width = across(grid.columns) / 2, _thumb_width(grid)
    thumbs = [*grid.controls, grid.note, grid.menu]
    for slot, offset in zip(thumbs, (-3, -2, 1, 2, -1, 0), strict=True):
        spots.setdefault(slot, (middle + (offset + 0.5) * width - 0.5, grid.rows + _GAP))
    return spots


def _thumb_width(grid: Grid) -> float:
    return min(2, grid.columns / _THUMBS)


def _names(grid: Grid) -> dict[int, str]:
    return {grid.note: f"slot:{grid.note}", grid.menu: "menu"} | names_by_slot(grid)
