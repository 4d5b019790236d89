"""A watched keyboard as the page draws it. Keys are counted in the order of its `board`."""

import base64
from functools import lru_cache
from typing import Any

from kmk_mines.shared.sheet import COLUMN_BYTES, PICTURE_BYTES
from kmk_mines.stage.grid import Grid
from kmk_mines_desktop.sim.probe import names_by_slot
from kmk_mines_desktop.watch import advice
from kmk_mines_desktop.watch.description import Description
from kmk_mines_desktop.watch.view import View
from kmk_mines_desktop.web.reading import Reading, ShownKey

_WIDTH, _HEIGHT = PICTURE_BYTES // COLUMN_BYTES, 8 * COLUMN_BYTES
_GAP = 0.35  # Between the halves, and above the controls.
_ROLES = {"hide": "Hide", "counter": "Counter", "level": "Level", "new": "New", "menu": "Menu"}


def draw(view: View) -> dict[str, Any]:
    keyboard = view.keyboard
    if not (keyboard and keyboard.grid):
        return {"board": {"keys": []}, "help": ""}
    slots, cells = list(places(keyboard.grid)), keyboard.grid.slots
    state: dict[str, Any] = {
        "board": board(keyboard, keyboard.grid),
        "help": advice.how_to_play(keyboard, view.screen, view.is_panel) if view.faces else "",
        "down": [index for index, slot in enumerate(slots) if slot == view.pressed],
        "texts": {},
    }
    for index, slot in enumerate(slots if view.faces else ()):
        picture, letter, text = view.faces[slot]
        state["texts"][index] = text if slot not in cells or view.is_panel and text else letter
        state[f"keycap {index}"] = _picture(picture)
    return state | _reading(view, state["board"])


def _reading(view: View, board: dict[str, Any]) -> dict[str, Any]:
    assert view.keyboard and view.keyboard.grid
    slots = places(view.keyboard.grid)
    shown = {
        index: ShownKey(key["name"], view.faces[slot].letter, view.faces[slot].text)
        for index, (key, slot) in enumerate(zip(board["keys"], slots, strict=True))
        if view.faces
    }
    reading = Reading(view.screen, shown, view.is_panel)
    return {
        "spoken": reading.spoken([key["legend"] for key in board["keys"]]),
        "holds": reading.hold_times(board["flagMs"]),
    }


def board(keyboard: Description, grid: Grid) -> dict[str, Any]:
    names = {grid.menu: "menu"} | names_by_slot(grid)
    keys = [
        {
            "x": x + 0.5,
            "y": y + 0.5,
            "name": names.get(slot, f"slot:{slot}"),
            "legend": keyboard.keys[slot].legend,
            "role": _ROLES.get(names.get(slot, "")),
            "display": True,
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
    middle = grid.gap or grid.columns // 2
    thumbs = [*grid.controls, grid.note, grid.menu]
    for slot, offset in zip(thumbs, (-3, -2, 1, 2, -1, 0), strict=True):
        spots.setdefault(slot, (across(middle + offset), grid.rows + _GAP))
    return spots


@lru_cache(maxsize=512)
def _picture(columns: bytes) -> dict[str, Any]:
    pixels = int.from_bytes(columns, "little")
    rows = "".join(
        str(pixels >> x * _HEIGHT + y & 1) for y in range(_HEIGHT) for x in range(_WIDTH)
    )
    bits = base64.b64encode(int(rows, 2).to_bytes(PICTURE_BYTES)).decode()
    return {"glow": 1, "width": _WIDTH, "height": _HEIGHT, "bits": bits}
