"""A key of the keymap in few words, from which the computer makes its legend."""

from __future__ import annotations

from kmk.keys import KC

from kmk_mines.resident.keys import HYPER, argument, split_modifiers
from kmk_mines.shared.keymap import parts_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Key

_KEYBOARD_KEYS = "Key KeyboardKey ModifiedKey"  # Media and mouse keys have codes of other kinds.


def describe_key(key: Key) -> str:
    """A hold-tap is told by its tap."""
    parts = parts_of(argument(key, "tap") or key)
    for part in parts:
        bits, usage = split_modifiers(part)
        if type(part).__name__ == "ModifierKey" and part.code > 0 and bits != HYPER:
            return f"types {part.code} 0"  # Which keeps the hand.
        if bits and not usage or usage > 0 and type(part).__name__ in _KEYBOARD_KEYS.split():
            return f"types {bits} {usage}"
    for part in parts:
        if argument(part, "layer") is not None:
            return f"layer {argument(part, 'layer')}"
        for name in KC:
            if KC[name] is part:
                return f"named {name}"
    return "named ?"
