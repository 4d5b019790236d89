"""Reads the settings and the save, and finds the grid and the lights."""

from __future__ import annotations

import kmk.keys

from kmk_mines.resident.guard import SetupError
from kmk_mines.shared.catalogue import CHOICES, IDLE_STYLES, LANGUAGES, THEMES
from kmk_mines.shared.header import BRIGHTNESS, HEADER_SIZE, IDLE_STYLE, LANGUAGE, THEME
from kmk_mines.shared.keymap import find_layout
from kmk_mines.shared.lights import OLED_EXTENSIONS, find_chain, find_keycaps, find_oled
from kmk_mines.shared.settings import read_all
from kmk_mines.survey.grid_finder import find_grid
from kmk_mines.survey.led_order import find_led_order
from kmk_mines.survey.restore import restore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence
    from typing import Any

    from kmk_mines.boot.place import Place
    from kmk_mines.protocols import Note, Settings, Snapshot
    from kmk_mines.resident.loop import Loop


class Findings:
    """All that lasts from game to game. It has no methods, which would keep this unit in RAM."""

    # The grid, as `Grid` takes it.
    rows: list[bytes]
    controls: bytes
    spare: bytes
    gap: int
    blind: Sequence[int] = ()

    keycaps: Any = None  # What opens their bus, and from then on the bus.
    chain: Any = None  # What drives the LEDs.
    leds: Any = None  # Each slot's LED, if the order is known.
    oled: Any = None  # A display, its extension or None, and that one's OLED_EXTENSIONS.
    shows_all = False  # Whether this half's lights alone show every cell.

    settings: Settings  # With the choices from the menu.
    header: bytearray  # What a frame begins with.
    fields: array[int]  # Of the save.
    saved: array[int]  # Those as they are in nvm, or none.
    nvm: Any = None  # If it has room for a save.
    may_write = False
    seed = 0  # Of today's board, from when the computer gives it until the player leaves it.
    snapshots: dict[str, Snapshot]  # Of the screens that are not loaded.


def survey(loop: Loop) -> Findings:
    # Before axes, a trackball wrote to USB by itself, where the gate cannot stop it.
    if not hasattr(kmk.keys, "Axis"):
        raise SetupError("kmk", "this KMK is from before 14 February 2023, which is too old")
    keyboard, place = loop.gate.keyboard, loop.place
    arguments = loop.guard.arguments
    found = Findings()
    notes: list[Note] = []  # Held back, so that a survey that is tried again tells nothing twice.
    try:
        found.settings, found.snapshots = read_all(arguments, CHOICES, notes), {}
        restore(found, place.has_usb, notes)
        layout = find_layout(keyboard, arguments)
        find_grid(found, keyboard, place, layout, notes)
    except SetupError:
        loop.guard.notes.extend(notes)
        raise
    found.keycaps = find_keycaps(keyboard, arguments)
    if arguments.get("leds") is not False:
        found.chain = find_chain(keyboard, arguments)
        found.leds = find_led_order(found, keyboard, place, arguments.get("leds"), layout, notes)
    if place.has_usb:
        found.oled = _open_the_oled(find_oled(keyboard, arguments), notes)
    found.shows_all = bool(found.oled or (found.keycaps or found.leds) and not place.split)
    _fill_the_header(found)
    if loop.start.pair_needs_idle:
        hide, _, _, new = found.controls
        loop.start.pair = place.key_numbers[hide], place.key_numbers[new]
    if place.has_usb and place.may_lose_keys:
        words = "before CircuitPython 9.2.4, this link holds only two key events during a pause"
        notes.append(("link", words + ". So keys of the other half are lost while a game loads"))
    loop.guard.notes.extend([("summary", _summary(found, place))] + notes)
    return found


def _open_the_oled(source: Any, notes: list[Note]) -> Any:
    for names in OLED_EXTENSIONS:
        if hasattr(source, names[1]):
            is_pegs = hasattr(source, "_display")
            return source._display if is_pegs else source.display.display, source, names
    try:
        display = source() if callable(source) else source
    except (ImportError, ValueError, RuntimeError, OSError) as error:
        notes.append(("output", f"going on without the OLED: {error}"))
        return None
    return (display, None, ("", "")) if display else None


def _fill_the_header(found: Findings) -> None:
    settings = found.settings
    settings["idle_style"] = settings["idle_style"] or ("pulse" if found.keycaps else "none")
    header = found.header = bytearray(HEADER_SIZE)
    header[IDLE_STYLE] = IDLE_STYLES.index(settings["idle_style"])
    header[BRIGHTNESS] = (settings["brightness"] + 1) // 2
    header[THEME] = THEMES.index(settings["theme"])
    header[LANGUAGE] = LANGUAGES.index(settings["language"])


def _summary(found: Findings, place: Place) -> str:
    side, link = "one piece", "no link"
    if place.split:
        side = "right half" if place.first_number else "left half"
        link = "wired for a two-way link" if place.two_way else "one-way link"
    parts = (("keycaps", found.keycaps), ("LEDs", found.leds), ("OLED", found.oled))
    outputs = " + ".join([name for name, part in parts if part] + ["console"])
    return f"{side}, {link}, {len(found.rows[0])} x {len(found.rows)} on {outputs}"
