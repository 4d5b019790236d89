"""Finds out what this keyboard has. Unloaded once it has run."""

from __future__ import annotations

from kmk.keys import KC

from kmk_mines.adapter.compat import is_plain
from kmk_mines.adapter.compat.keymap import OLED_EXTENSIONS, is_hyper, is_supported, parts_of
from kmk_mines.core import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.adapter.place import Place
    from kmk_mines.core.grid import Grid
    from kmk_mines.protocols import Key, Keyboard, Loading, Note, Settings

_CORNE_LEDS = (27, 54)
_CORNE_ROWS = ((24, 23, 18, 17, 10, 9), (25, 22, 19, 16, 11, 8), (26, 21, 20, 15, 12, 7))
_CORNE_THUMBS = (14, 13, 13, 14, 6, 6)  # The controls, then the inner keys.


class Hardware:
    """The parts are found, and not yet opened. It has no methods, so this file can be unloaded."""

    grid: Grid
    link: str  # "none", "one-way" or "two-way".
    ways: list[str]  # To start a game: "hyper", "key" and "thumbs".
    keycaps: Any = None  # A list of their bus or what opens it, so that opening can let that go.
    chain: Any = None  # An extension, a strip or a pin.
    leds: Any = None  # By slot, if the order is known.
    oled: Any = None


def survey(
    keyboard: Keyboard, place: Place, settings: Settings, notes: list[Note]
) -> Loading[Hardware]:
    if not is_supported():
        raise SetupError("kmk", "this KMK is from before 14 February 2023, which is too old")
    from kmk_mines.core import grid  # noqa: F401

    yield None
    from kmk_mines.adapter import grid_finder

    yield grid_finder
    hardware = Hardware()
    hardware.link = "two-way" if place.two_way else "one-way" if place.split else "none"
    layout = settings["layout"] or grid_finder.layout_on_the_drive()
    layout = layout or getattr(keyboard, "mines_layout", None)
    hardware.grid = yield from grid_finder.find_grid(keyboard, place, layout, notes)
    keycaps = settings["keycaps"] or getattr(keyboard, "mines_keycaps", None)
    if keycaps and settings["keycaps"] is not False:
        hardware.keycaps = [keycaps]
    if settings["leds"] is not False:
        _find_leds(keyboard, place, settings["leds"], layout, hardware, notes)
    if settings["oled"] is not False and place.has_usb:
        hardware.oled = settings["oled"]
        for names in OLED_EXTENSIONS:
            hardware.oled = hardware.oled or _extension_with(keyboard, *names)
        hardware.oled = hardware.oled or getattr(keyboard, "mines_oled", None)
    hardware.ways = yield from _ways_to_start(keyboard, settings["start"])
    if place.has_usb and not place.has_room:
        text = (
            "before CircuitPython 9.2.4, this link holds only two key events during a pause. So a "
            "game loads only once it is started, and fast typing on the other half can lose a key "
            "as it ends"
        )
        notes.append(("link", text))
    return hardware


def find_chain(keyboard: Keyboard, given: Any) -> Any:
    """An extension, a strip, a pin or None."""
    if hasattr(given, "show"):
        return given
    extension = _extension_with(keyboard, "val_limit") or _extension_with(keyboard, "keyPos")
    return extension or getattr(keyboard, "rgb_pixel_pin", None)


def _find_leds(
    keyboard: Keyboard, place: Place, given: Any, layout: Any, hardware: Hardware, notes: list[Note]
) -> None:
    chain = hardware.chain = find_chain(keyboard, given)
    if chain is None:
        if given:
            notes.append(("argument", "leds= needs KMK's RGB extension, or keyboard.rgb_pixel_pin"))
        return
    count, grid = getattr(chain, "num_pixels", 0), hardware.grid
    order = given if isinstance(given, (tuple, list, bytes)) else layout and layout.leds
    revision = layout.revision if layout and order is layout.leds else ""
    if revision or not order:  # The keymap knows better than a preset, which needs a long chain.
        pegs = _peg_order(keyboard, place)
        if pegs or not revision or count <= max(order):
            order, revision = pegs, ""
    is_corne = count in _CORNE_LEDS and (grid.gap, grid.size) == (6, 36)
    if not order and is_corne and len(place.key_numbers) in (42, 48):
        order, revision = _corne_order(grid), "Corne"
    if order and _covers_the_cells(order, grid):
        hardware.leds = order
        if revision:
            text = (
                f"the LEDs are taken to be those of the {revision}. If not, run `kmk-mines setup`"
            )
            notes.append(("leds", text))
    elif order or given or hasattr(chain, "during_bootup"):
        text = "the LEDs stay unused, since it does not know which is under each cell. "
        notes.append(("leds", text + "If each key has one, run `kmk-mines setup`"))


def _corne_order(grid: Grid) -> list[int]:
    slots = grid.slots + grid.controls + bytes((grid.note, grid.menu))
    leds = [led for row in _CORNE_ROWS for led in list(row) + list(reversed(row))]
    order = [-1] * (max(slots) + 1)
    for slot, led in reversed(list(zip(slots, leds + list(_CORNE_THUMBS)))):
        order[slot] = led
    return order


def _covers_the_cells(order: Any, grid: Grid) -> bool:
    leds = [order[slot] if slot < len(order) else None for slot in grid.slots]
    return all(isinstance(led, int) and led >= 0 for led in leds)


def _peg_order(keyboard: Keyboard, place: Place) -> list[int] | None:
    """peg counts the LEDs of both halves as one chain, and lists the underglow after the keys."""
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


def _ways_to_start(keyboard: Keyboard, start: str) -> Loading[list[str]]:
    layers = [list(layer)[: len(keyboard.coord_mapping)] for layer in keyboard.keymap]
    for module in keyboard.modules:
        layers.append([combo.result for combo in getattr(module, "combos", None) or ()])
    has_hyper = False
    known: set[Key] = set()
    for layer in filter(None, layers):
        yield None
        for key in set(layer) - known:
            for part in (key,) if is_plain(key) else parts_of(key):
                has_hyper = has_hyper or type(part) is not type(KC.A) and is_hyper(part)
                known.add(part)
    ways = ["hyper"] if start == "hyper" and has_hyper else []
    if KC.MINES in known:
        ways.append("key")
    if start == "thumbs" or start == "hyper" and not ways:
        ways.append("thumbs")
    return ways
