"""Finds the lights of a keyboard. An argument of `Mines` wins, and False leaves one out."""

from __future__ import annotations

import sys

from kmk_mines.resident.units import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Keyboard, Settings

# For Display and for peg's Oled: the method that redraws it, and where it notes the layer drawn.
OLED_EXTENSIONS = (("render", "prev_layer"), ("updateOLED", "_prevLayers"))


def find_keycaps(keyboard: Keyboard, arguments: Settings) -> Any:
    """What opens their bus, or None."""
    given = arguments.get("keycaps")
    return None if given is False else given or getattr(keyboard, "mines_keycaps", None)


def find_chain(keyboard: Keyboard, arguments: Settings) -> Any:
    """What drives the LEDs: an extension, a strip, a pin or None."""
    if hasattr(arguments.get("leds"), "show"):
        return arguments["leds"]
    extension = _extension_with(keyboard, "val_limit") or _extension_with(keyboard, "keyPos")
    return extension or getattr(keyboard, "rgb_pixel_pin", None)


def find_oled(keyboard: Keyboard, arguments: Settings) -> Any:
    """An extension, a display, a function that returns one, or None."""
    found = arguments.get("oled")
    if found is False:
        return None
    for names in OLED_EXTENSIONS:
        found = found or _extension_with(keyboard, *names)
    found = found or getattr(keyboard, "mines_oled", None)
    if not found and any([name.startswith("adafruit_displayio_") for name in sys.modules]):
        return load("outputs.own_display").search(keyboard)
    return found


def _extension_with(keyboard: Keyboard, *names: str) -> Any:
    """Not by class: on a case-blind drive, one KMK file can be two modules.

    Many keymaps list an extension among the modules, where it works as well.
    """
    for extension in list(keyboard.extensions) + list(keyboard.modules):
        if all([hasattr(extension, name) for name in names]):
            return extension
    return None
