"""The differences between KMK's versions in what a keymap holds.

Until June 2024 a key carries its modifiers itself and keeps its arguments in `meta`, and there is
also peg's OLED extension.
"""

from __future__ import annotations

from kmk_mines.adapter.compat import is_plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Key

# For Display and for peg's Oled: the method that redraws it, and where it notes the layer drawn.
OLED_EXTENSIONS = (("render", "prev_layer"), ("updateOLED", "_prevLayers"))


def is_supported() -> bool:
    """Before axes, a trackball wrote to USB by itself, where the gate cannot stop it."""
    import kmk.keys  # Here, so that the rest of this file runs anywhere.

    return hasattr(kmk.keys, "Axis")


def is_axis(key: Key) -> bool:
    return hasattr(key, "delta")


def split_modifiers(key: Key) -> tuple[int, int]:
    """Its modifiers' bits, with the right hand folded onto the left, and its usage or 0."""
    bits = usage = 0
    for part in (key.modifier, key.key) if hasattr(key, "modifier") else (key,):
        for carried in getattr(part, "has_modifiers", None) or ():
            bits |= carried
        if type(part).__name__ == "ModifierKey":
            bits |= max(part.code, 0)  # Nested modifiers once had the code -1.
        elif part:
            usage = part.code if is_plain(part) else -1
    return (bits | bits >> 4) & 15, usage


def is_hyper(key: Key) -> bool:
    return split_modifiers(key) == (15, 0)


def hyper_among(keys: list[Key]) -> list[Key]:
    """The modifiers, if together they are Hyper. In late 2024, nested ones made two keys."""
    modifiers = [key for key in keys if not split_modifiers(key)[1]]
    bits = 0
    for key in modifiers:
        bits |= split_modifiers(key)[0]
    return modifiers if bits == 15 else []


def argument(key: Key, name: str) -> Any:
    """Such as a layer key's `layer` or a hold-tap's `tap`, or None."""
    return getattr(getattr(key, "meta", key), name, None)


def parts_of(key: Key) -> list[Key]:
    """The key, and all that it can become as a hold-tap, tap dance, sticky key or layer key."""
    parts = [key]
    for part in parts:  # Which grows: the stack has no room for recursion.
        if not hasattr(part, "modifier"):
            inner = [argument(part, name) for name in ("tap", "hold", "key", "kc")]
            for other in inner + list(argument(part, "keys") or ()):
                if other and other not in parts:
                    parts.append(other)
    return parts


def display_of(extension: Any) -> Any:
    return extension._display if hasattr(extension, "_display") else extension.display.display
