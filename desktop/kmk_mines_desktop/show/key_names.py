"""Keys by name: turns the KEY of a script into a slot of the keymap, and a slot into a name."""

import re
from collections.abc import Sequence
from typing import Any

from kmk_mines.resident.keys import argument, split_modifiers
from kmk_mines.shared.keymap import parts_of
from kmk_mines.stage.grid import Grid
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.chip import Chip
from kmk_mines_desktop.sim.probe import CONTROLS, find_grid
from kmk_mines_desktop.sim.simulator import Simulator

_CELL = re.compile(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})")
_SLOT = re.compile(r"slot:(-?[0-9]{1,9})")
_MODIFIERS = ("LCTL", "LSFT", "LALT", "LGUI")


def find_slot(simulator: Simulator, name: str) -> int:
    if cell := _CELL.fullmatch(name):
        return _cell_slot(_grid(simulator, name), int(cell[1]), int(cell[2]))
    if slot := _SLOT.fullmatch(name):
        if not 0 <= int(slot[1]) < len(simulator.keys):
            raise UserError(f"no {name}: the slots are 0 to {len(simulator.keys) - 1}")
        return int(slot[1])
    if name in CONTROLS:
        return _grid(simulator, name).controls[CONTROLS.index(name)]
    if name == "menu":
        grid = _grid(simulator, name)
        if grid.menu in grid.controls:
            raise UserError("this keyboard has no thumb key to spare for menu: hold level")
        return grid.menu
    return _named_slot(simulator, name)


def find_on_a_layer(simulator: Simulator, name: str) -> tuple[int, int] | None:
    """The first layer that has the key of this KMK name, and its slot there."""
    names = names_of_keys(simulator)
    wanted = names.get(name)
    places = (
        (layer, slot)
        for layer, keys in enumerate(simulator.usb.keyboard.keymap)
        for slot, key in enumerate(keys)
        if key is wanted
    )
    return None if wanted in (None, names.NO) else next(places, None)


def script_name(simulator: Simulator, slot: int, spelt: Sequence[str] = ()) -> str:
    """Its legend, unless a script would take that for another key."""
    name = legend(simulator, slot, spelt)
    try:
        return name if find_slot(simulator, name) == slot else f"slot:{slot}"
    except UserError:
        return f"slot:{slot}"


def legend(simulator: Simulator, slot: int, spelt: Sequence[str] = ()) -> str:
    """What the key is on the base layer. Of its names, one that the owner has `spelt` wins."""
    base = base_layer(simulator)
    key = base[slot] if slot < len(base) else None
    names = names_of_keys(simulator)
    known = [name for name in list(names) if name.isidentifier() and name.isupper()]
    in_order = [name for name in spelt if name in known] + sorted(known, key=len)
    table = {id(names[name]): name for name in reversed(in_order)}
    parts = [part for part in parts_of(key) if part not in (None, names.NO, names.TRNS)] or [key]
    words = (table.get(id(part)) or _composed_name(part, table, names) for part in parts)
    return next(filter(None, words), f"slot:{slot}")


def base_layer(simulator: Simulator) -> list[Any]:
    return list(simulator.usb.keyboard.keymap[0])[: len(simulator.keys)]


def names_of_keys(simulator: Simulator) -> Any:
    """KMK's `KC`."""
    Chip.active = simulator.usb.chip
    return simulator.usb.chip.modules["kmk.keys"].KC


def _composed_name(key: Any, table: dict[int, str], names: Any) -> str | None:
    """Such as MO(1) or LCTL(C), which KMK has no name for."""
    if (layer := argument(key, "layer")) is not None:
        handler = getattr(key, "_on_press", None) or getattr(key, "_handle_press", None)
        kind = re.fullmatch(r"_(\w\w)_pressed", getattr(handler, "__name__", ""))
        return f"{kind[1].upper() if kind else 'MO'}({layer})"
    bits, usage = split_modifiers(key)
    words = [name for bit, name in enumerate(_MODIFIERS) if bits >> bit & 1]
    if words and usage:
        plain = (name for name in table.values() if split_modifiers(names[name]) == (0, usage))
        words.append(next(plain, "?") if usage > 0 else "?")
    return "(".join(words) + ")" * (len(words) - 1) or None


def _grid(simulator: Simulator, name: str) -> Grid:
    if grid := find_grid(simulator.usb):
        return grid
    raise UserError(f"no key {name}: Mines is not running on this keyboard")


def _cell_slot(grid: Grid, x: int, y: int) -> int:
    if not (0 <= x < grid.columns and 0 <= y < grid.rows):
        raise UserError(f"no cell {x},{y}: the cells are 0,0 to {grid.columns - 1},{grid.rows - 1}")
    return grid.slots[y * grid.columns + x]


def _named_slot(simulator: Simulator, name: str) -> int:
    names, base = names_of_keys(simulator), base_layer(simulator)
    bare = name.removeprefix("KC.")
    if "(" in bare[1:]:
        slots = [slot for slot in range(len(base)) if legend(simulator, slot) == bare.upper()]
    else:
        wanted = _key_called(names, bare)
        slots = [slot for slot, key in enumerate(base) if key is wanted]
        slots += [slot for slot, key in enumerate(base) if wanted in parts_of(key)]
    if not slots:
        raise UserError(f"{name} is not on the base layer of this keymap")
    return slots[0]


def _key_called(names: Any, name: str) -> Any:
    for spelling in (name, name.upper()):
        key = names.get(spelling)
        # Real KMK answers an unknown name with KC.NO.
        if key is not None and (key is not names.NO or name.upper() in ("NO", "XXXXXXX")):
            return key
    raise UserError(
        f"unknown key {name}: use a cell such as 3,1, {', '.join(CONTROLS)}, menu, slot:N "
        "or a KMK name such as A"
    )
