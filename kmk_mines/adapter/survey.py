"""Finds out what this keyboard has, and puts it into words. Unloaded once it has run."""

from __future__ import annotations

from kmk.keys import KC

from kmk_mines.adapter.compat.keymap import OLED_EXTENSIONS, is_hyper, is_supported, parts_of
from kmk_mines.guard import SetupError
from kmk_mines.layout import Layout
from kmk_mines.loader import load, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.half import Half
    from kmk_mines.protocols import Key, Keyboard, Note

_EXAMPLE = "Mines(layout=Layout(12, 3, controls=(36, 37, 40, 41)))"
_IMPORT = "with `from kmk_mines import Layout`"
_CORNE_LEDS = (27, 54)


def survey(half: Half) -> None:
    """Fill in the half's layout, parts and notes. The parts are only found, not yet opened."""
    keyboard, parts = half.gate.keyboard, half.parts
    if not is_supported():
        raise SetupError("kmk", "this KMK is from before 14 February 2023, which is too old")
    notes: list[Note] = []
    layout = _find_layout(half, notes)
    if half.settings["keycaps"] is not False:
        parts["keycaps"] = half.settings["keycaps"] or getattr(keyboard, "mines_keycaps", None)
    if half.settings["leds"] is not False:
        _find_leds(half, layout, notes)
    if half.settings["oled"] is not False and half.place.has_usb:
        extension = None
        for names in OLED_EXTENSIONS:
            extension = extension or _extension_with(keyboard, *names)
        parts["oled"] = half.settings["oled"] or extension or getattr(keyboard, "mines_oled", None)
    half.ways = _ways_to_start(half)
    half.notes = [("summary", _summary(half, layout))] + half.notes + notes
    half.layout = layout


def _find_layout(half: Half, notes: list[Note]) -> Layout:
    keyboard = half.gate.keyboard
    layout = half.settings["layout"] or getattr(keyboard, "mines_layout", None)
    used = range(len(keyboard.coord_mapping))
    if layout is None:
        layout, is_sure = load("adapter.guess").guess_layout(keyboard, half.place)
        used = load("adapter.guess").used_slots(keyboard)
        unload("adapter.guess")
        if layout is None:
            advice = f"Name one in your line for Mines, as in {_EXAMPLE}, {_IMPORT}"
            raise SetupError("grid", "it finds no grid of 8 x 3 or more here. " + advice)
        if not is_sure:
            skip = f", skip={layout.skip}" if layout.skip else ""
            call = f"Layout({layout.columns}, {layout.rows}, controls={layout.controls}{skip})"
            advice = f"change Mines() to Mines(layout={call}), {_IMPORT}"
            notes.append(("guess", "the grid is a guess. To settle it, " + advice))
    problem = _layout_problem(layout, len(keyboard.coord_mapping))
    if problem:
        raise SetupError("layout", "the layout does not fit: " + problem)
    layout.spare = _spare_keys(layout, used)
    return layout


def _spare_keys(layout: Layout, used: Any) -> tuple[int, int]:
    _, counter, level, _ = controls = layout.controls
    first = max(counter, layout.cell_slots()[-1]) + 1
    spare = [slot for slot in used if first <= slot < level]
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


def _find_leds(half: Half, layout: Layout, notes: list[Note]) -> None:
    keyboard, given = half.gate.keyboard, half.settings["leds"]
    extension = _extension_with(keyboard, "val_limit") or _extension_with(keyboard, "keyPos")
    source = given if hasattr(given, "show") else extension
    source = source or getattr(keyboard, "rgb_pixel_pin", None)
    order = given if isinstance(given, (tuple, list, bytes)) else layout.leds or _peg_order(half)
    if source is None:
        if given:
            notes.append(("argument", "leds= needs KMK's RGB extension, or keyboard.rgb_pixel_pin"))
        return
    half.parts["chain"] = source
    if order and _covers_the_cells(order, layout):
        half.parts["leds"] = order
    elif order or extension or given:
        is_corne = getattr(source, "num_pixels", 0) in _CORNE_LEDS and layout.rows == 3
        text = (
            "the LEDs stay unused, since it does not know which is under each cell. "
            + ("For a Corne, use layouts/corne.py. " if is_corne else "")
            + 'To find out, set MINES_FIND_LEDS = "yes" and start a game'
        )
        notes.append(("leds", text))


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
    """Not by class: on a case-blind drive, one KMK file can be two modules.

    Many keymaps list an extension among the modules, where it works as well.
    """
    for extension in list(keyboard.extensions) + list(keyboard.modules):
        if all(hasattr(extension, name) for name in names):
            return extension
    return None


def _summary(half: Half, layout: Layout) -> str:
    place, parts = half.place, half.parts
    side, link = "one piece", "no link"
    if place.split:
        side = "right half" if place.first_number else "left half"
        link = "wired for a two-way link" if place.two_way else "one-way link"
    outputs = [name for name in ("keycaps", "LEDs", "OLED") if parts.get(name.lower())]
    grid = f"{layout.columns} x {layout.rows}"
    words = {
        "hyper": "Hyper held while idle",
        "key": "KC.MINES",
        "thumbs": f"slots {layout.controls[0]} and {layout.controls[3]} held together while idle",
    }
    start = "start with " + " or ".join([words[way] for way in half.ways])
    if not half.ways:
        start = 'no start key: MINES_START is "key", and the keymap has no KC.MINES'
    return f"{side}, {link}, {grid} on {' + '.join(outputs + ['console'])}, {start}"


def _ways_to_start(half: Half) -> list[str]:
    keyboard, start = half.gate.keyboard, half.settings["start"]
    keys: set[Key] = set()
    for layer in keyboard.keymap:
        keys.update(list(layer)[: len(keyboard.coord_mapping)])
    for module in keyboard.modules:
        keys.update(combo.result for combo in getattr(module, "combos", None) or ())
    keys.update([part for key in keys for part in parts_of(key)])
    ways = ["hyper"] if start == "hyper" and any(is_hyper(key) for key in keys) else []
    if KC.MINES in keys:
        ways.append("key")
    if start == "thumbs" or start == "hyper" and not ways:
        ways.append("thumbs")
    return ways
