"""Finds the strips behind whatever the keymap drives its LEDs with. Unloaded afterwards."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from kmk_mines.protocols import Keyboard

_DEFAULT_LIMIT = 0.4  # Of full brightness, which keeps a half within what USB supplies.
_LONGEST_CHAIN = const(100)
_NO_LIMIT = const(255)


def open_leds(
    keyboard: Keyboard, source: Any, count: int = 0, is_cramped: bool = False
) -> tuple[Sequence[Any], Any, int, bool]:
    """The arguments of a LedLoan. `count` is the chain's length, where nothing else tells."""
    if hasattr(source, "val_limit"):
        return source.pixels, source, source.val_limit, True
    if hasattr(source, "keyPos"):
        return (source.neopixel,), source, _NO_LIMIT, True
    if hasattr(source, "show"):
        return (source,), None, _NO_LIMIT, True
    count = count or getattr(keyboard, "num_pixels", _LONGEST_CHAIN)
    brightness = getattr(keyboard, "brightness_limit", _DEFAULT_LIMIT)
    if not hasattr(keyboard, "mines_strip"):  # A pin opens only once.
        driver = _driver(is_cramped)
        keyboard.mines_strip = driver(source, count, brightness=brightness, auto_write=False)
    return (keyboard.mines_strip,), None, _NO_LIMIT, False


def _driver(is_cramped: bool) -> Any:
    try:
        if not is_cramped:
            from neopixel import NeoPixel

            return NeoPixel
    except (ImportError, ValueError):  # It is missing, or compiled for another CircuitPython.
        pass
    from kmk_mines.adapter.pixels import Pixels

    return Pixels
