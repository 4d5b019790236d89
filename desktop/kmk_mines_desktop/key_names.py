"""Turns the KEY of a script into a slot of the keymap."""

import re
from typing import Any

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.chip import Chip
from kmk_mines_desktop.sim.probe import CONTROLS, find_layout
from kmk_mines_desktop.sim.simulator import Simulator

_CELL = re.compile(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})")
_SLOT = re.compile(r"slot:(-?[0-9]{1,9})")


def find_slot(simulator: Simulator, name: str) -> int:
    if cell := _CELL.fullmatch(name):
        return _cell_slot(_layout(simulator, name), int(cell[1]), int(cell[2]))
    if slot := _SLOT.fullmatch(name):
        if not 0 <= int(slot[1]) < len(simulator.keys):
            raise UserError(f"no {name}: the slots are 0 to {len(simulator.keys) - 1}")
        return int(slot[1])
    if name in CONTROLS:
        return _layout(simulator, name).controls[CONTROLS.index(name)]
    if name == "menu":
        layout = _layout(simulator, name)
        if layout.spare[1] in layout.controls:
            raise UserError("this keyboard has no thumb key to spare for menu: hold level")
        return layout.spare[1]
    return _named_slot(simulator, name)


def _layout(simulator: Simulator, name: str) -> Any:
    if layout := find_layout(simulator.usb):
        return layout
    raise UserError(f"no key {name}: Mines is not running on this keyboard")


def _cell_slot(layout: Any, x: int, y: int) -> int:
    if not (0 <= x < layout.columns and 0 <= y < layout.rows):
        raise UserError(
            f"no cell {x},{y}: the cells are 0,0 to {layout.columns - 1},{layout.rows - 1}"
        )
    return layout.cell_slots()[y * layout.columns + x]


def _named_slot(simulator: Simulator, name: str) -> int:
    half = simulator.usb
    Chip.active = half.chip
    names = half.chip.modules["kmk.keys"].KC
    bare = name.removeprefix("KC.")
    wanted = names.get(bare) or names.get(bare.upper())
    # Real KMK answers an unknown name with KC.NO.
    if wanted is names.NO and bare.upper() not in ("NO", "XXXXXXX"):
        wanted = names.get(bare.upper())
        wanted = None if wanted is names.NO else wanted
    if wanted is None:
        raise UserError(
            f"unknown key {name}: use a cell such as 3,1, {', '.join(CONTROLS)}, menu, slot:N "
            "or a KMK name such as A"
        )
    base = list(half.keyboard.keymap[0])[: len(simulator.keys)]
    for matches in (lambda key: key is wanted, lambda key: wanted in parts_of(key)):
        for slot, key in enumerate(base):
            if matches(key):
                return slot
    raise UserError(f"{name} is not on the base layer of this keymap")


def parts_of(key: Any) -> list[Any]:
    """What a hold-tap, a sticky key or a tap dance can become."""
    if hasattr(key, "modifier"):
        return []
    inner = [getattr(key, field, None) for field in ("tap", "hold", "key")]
    inner = [part for part in inner + list(getattr(key, "keys", ())) if part]
    return inner + [deeper for part in inner for deeper in parts_of(part)]
