"""Finds out what this keyboard has, and puts it into words. Unloaded once it has run."""

from __future__ import annotations

from kmk.keys import KC

from kmk_mines.adapter.start_key import is_hyper
from kmk_mines.guard import SetupError
from kmk_mines.layout import Layout
from kmk_mines.loader import load, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.half import Half
    from kmk_mines.protocols import Key, Keyboard

_EXAMPLE = "Mines(layout=Layout(12, 3, controls=(36, 37, 40, 41)))"
_IMPORT = "with `from kmk_mines import Layout`"
_CORNE_LEDS = (27, 54)


def survey(half: Half) -> None:
    """Fill in the half's layout, parts and notes. The parts are only found, not yet opened."""
    keyboard, parts = half.gate.keyboard, half.parts
    if hasattr(keyboard, "axes"):  # Mouse movement would pass the gate by.
        raise SetupError("this KMK is too old: it needs one from February 2025 or later")
    notes: list[str] = []
    layout = _find_layout(half, notes)
    if half.settings["keycaps"] is not False:
        parts["keycaps"] = half.settings["keycaps"] or getattr(keyboard, "mines_keycaps", None)
    if half.settings["leds"] is not False:
        _find_leds(half, layout, notes)
    if half.settings["oled"] is not False and half.place.has_usb:
        extension = _extension_with(keyboard, "render", "prev_layer")
        parts["oled"] = half.settings["oled"] or extension or getattr(keyboard, "mines_oled", None)
    layout.spare = _spare_keys(layout)
    half.notes = [_summary(half, layout)] + half.notes + notes
    half.layout = layout


def _find_layout(half: Half, notes: list[str]) -> Layout:
    keyboard = half.gate.keyboard
    layout = half.settings["layout"] or getattr(keyboard, "mines_layout", None)
    if layout is None:
        layout, is_sure = load("adapter.guess").guess_layout(keyboard, half.place)
        unload("adapter.guess")
        if layout is None:
            raise SetupError(
                f"it finds no grid of 8 x 3 or more here. Name one, as in {_EXAMPLE}, {_IMPORT}"
            )
        if not is_sure:
            skip = f", skip={layout.skip}" if layout.skip else ""
            call = f"Layout({layout.columns}, {layout.rows}, controls={layout.controls}{skip})"
            notes.append(f"the grid is a guess. To settle it, use Mines(layout={call}), {_IMPORT}")
    problem = _layout_problem(layout, len(keyboard.coord_mapping))
    if problem:
        raise SetupError("the layout does not fit: " + problem)
    return layout


def _spare_keys(layout: Layout) -> tuple[int, int]:
    _, counter, level, _ = controls = layout.controls
    spare = range(max(counter, layout.cell_slots()[-1]) + 1, level)
    note = counter + 1 if counter + 1 in spare and counter + 1 not in controls else counter
    menu = level - 1 if level - 1 in spare and level - 1 not in controls else level
    return note, level if menu == note else menu


def _layout_problem(layout: Any, slot_count: int) -> str | None:
    if not isinstance(layout, Layout):
        return "it must be a Layout, as in " + _EXAMPLE
    if not (8 <= layout.columns <= 16 and 3 <= layout.rows <= 5):
        return "the grid must be from 8 x 3 to 16 x 5"
    used = list(layout.cell_slots()) + list(layout.controls)
    if len(layout.controls) != 4 or len(set(used)) != len(used):
        return "controls must be four different slots that are not cells"
    if min(used) < 0 or max(used) >= slot_count:
        return f"the keymap has only slots 0 to {slot_count - 1}"
    return None


def _find_leds(half: Half, layout: Layout, notes: list[str]) -> None:
    keyboard, given = half.gate.keyboard, half.settings["leds"]
    extension = _extension_with(keyboard, "val_limit") or _extension_with(keyboard, "keyPos")
    source = given if hasattr(given, "show") else extension
    source = source or getattr(keyboard, "rgb_pixel_pin", None)
    order = given if isinstance(given, (tuple, list, bytes)) else layout.leds or _peg_order(half)
    if source is None:
        if given:
            notes.append("leds= needs KMK's RGB extension, or keyboard.rgb_pixel_pin")
        return
    half.parts["chain"] = source
    if order and _covers_the_cells(order, layout):
        half.parts["leds"] = order
    elif order or extension or given:
        is_corne = getattr(source, "num_pixels", 0) in _CORNE_LEDS and layout.rows == 3
        notes.append(
            "the LEDs stay unused, since it does not know which is under each cell. "
            + ("For a Corne, use layouts/corne.py. " if is_corne else "")
            + 'To find out, set MINES_FIND_LEDS = "yes" and start a game'
        )


def _covers_the_cells(order: Any, layout: Layout) -> bool:
    leds = [order[slot] if slot < len(order) else None for slot in layout.cell_slots()]
    return all(isinstance(led, int) and led >= 0 for led in leds)


def _peg_order(half: Half) -> list[int] | None:
    """peg counts the LEDs of both halves as one chain, and lists the underglow after the keys."""
    keyboard, place = half.gate.keyboard, half.place
    positions = getattr(keyboard, "led_key_pos", None)
    if not positions:
        return None
    per_half = getattr(keyboard, "num_pixels", len(positions)) // (2 if place.split else 1)
    order = []
    for slot, led in enumerate(positions[: len(place.key_numbers)]):
        is_right = bool(place.split) and place.key_numbers[slot] >= place.split.split_offset
        order.append(led % per_half if led // per_half == is_right else -1)
    return order


def _extension_with(keyboard: Keyboard, *names: str) -> Any:
    """Not by class: on a case-blind drive, one KMK file can be two modules."""
    for extension in keyboard.extensions:
        if all(hasattr(extension, name) for name in names):
            return extension
    return None


def _summary(half: Half, layout: Layout) -> str:
    place, parts = half.place, half.parts
    side, link = "one piece", "no link"
    if place.split:
        side = "right half" if place.first_number else "left half"
        link = "two-way link" if place.two_way else "one-way link"
    outputs = [name for name in ("keycaps", "LEDs", "OLED") if parts.get(name.lower())]
    grid = f"{layout.columns} x {layout.rows}"
    return f"{side}, {link}, {grid} on {' + '.join(outputs + ['console'])}, {_how_to_start(half)}"


def _how_to_start(half: Half) -> str:
    keys: set[Key] = set()
    for layer in half.gate.keyboard.keymap:
        keys.update(layer)
    for module in half.gate.keyboard.modules:
        keys.update(combo.result for combo in getattr(module, "combos", None) or ())
    keys.update([part for key in keys for part in _parts(key)])
    ways = []
    if half.settings["start"] == "hyper" and any(is_hyper(key) for key in keys):
        ways.append("Hyper held while idle")
    if KC.MINES in keys:
        ways.append("KC.MINES")
    if ways:
        return "start with " + " or ".join(ways)
    hyper = "KC.HYPR or " if half.settings["start"] == "hyper" else ""
    return f"no start key: put {hyper}KC.MINES in the keymap, below the import of Mines"


def _parts(key: Key) -> list[Key]:
    """What a hold-tap, tap dance, sticky key, layer key or nested modifier can become."""
    if hasattr(key, "modifier"):
        return [] if key.key else [key.modifier]
    inner = [getattr(key, name, None) for name in ("tap", "hold", "key")]
    inner = [part for part in inner + list(getattr(key, "keys", ())) if part]
    return inner + [deeper for part in inner for deeper in _parts(part)]
