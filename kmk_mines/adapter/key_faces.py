"""Reads the user's keymap, once, into a face of the legend sheet for each key.

Each face of that sheet has the KMK name of its key as its text.
"""

from __future__ import annotations

from kmk.keys import KC
from micropython import const

from kmk_mines.adapter.compat.keymap import argument, split_modifiers
from kmk_mines.frame import NO_FACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Key, Keyboard
    from kmk_mines.sheet import Sheet

_UNKNOWN = const(1)
# By the modifier bits of a report, with the right hand folded onto the left.
_MODIFIERS = {1: "LCTL", 2: "LSFT", 4: "LALT", 8: "LGUI", 7: "MEH", 15: "HYPR"}


def faces_by_layer(keyboard: Keyboard, slots: bytes, sheet: Sheet) -> list[bytes]:
    """A transparent key has NO_FACE."""
    namer = _Namer(sheet)
    return [
        bytes([namer.face(keys[slot]) if slot < len(keys) else NO_FACE for slot in slots])
        for keys in keyboard.keymap
    ]


class _Namer:
    """KMK's keys do not know their names, and come in many wrappers."""

    def __init__(self, sheet: Sheet) -> None:
        self._faces = {sheet.text(face): face for face in range(sheet.count)}
        self._names = {id(KC[name]): name for name in KC if name in self._faces}

    def face(self, key: Key) -> int:
        if key is None or key is KC.TRNS:
            return NO_FACE
        return self._faces.get(self._name(key), _UNKNOWN)

    def _name(self, key: Key) -> str:
        if id(key) in self._names:
            return self._names[id(key)]
        bits, usage = split_modifiers(key)
        if bits:
            return self._modified_name(_MODIFIERS.get(bits, ""), usage)
        if argument(key, "layer") is not None:
            return "layer " + str(argument(key, "layer"))
        if hasattr(key, "on_press_macro"):
            return "macro"
        # A tap dance shows its first key, a hold-tap its tap, and a sticky key the key that sticks.
        inner = argument(key, "keys") or (argument(key, "tap") or argument(key, "key"),)
        return self._name(inner[0]) if inner[0] else ""

    def _modified_name(self, modifier: str, usage: int) -> str:
        if not usage:
            return modifier
        names = [name for name in self._names.values() if split_modifiers(KC[name]) == (0, usage)]
        name = names[0] if names and usage > 0 else ""
        both = modifier + "+" + name
        return both if both in self._faces else name
