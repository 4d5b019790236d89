"""Reads the user's keymap into a face of the legend sheet for each key.

Each face of that sheet has the KMK name of its key as its text.
"""

from __future__ import annotations

from kmk.keys import KC
from micropython import const

from kmk_mines.resident.keys import argument, split_modifiers
from kmk_mines.shared.header import NO_FACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from kmk_mines.protocols import Key, Keyboard
    from kmk_mines.shared.sheet import Sheet

_UNKNOWN = const(1)
_LEGENDS_A_PASS = const(64)
# By the modifier bits of a report, with the right hand folded onto the left.
_MODIFIERS = {1: "LCTL", 2: "LSFT", 4: "LALT", 8: "LGUI", 7: "MEH", 15: "HYPR"}


def faces_by_layer(
    keyboard: Keyboard, slots: bytes, sheet: Sheet
) -> Generator[None, None, list[bytes]]:
    """In slices. A transparent key has NO_FACE."""
    names = [""] * sheet.count  # A dict would be three times as large.
    for face in range(sheet.count):
        names[face] = sheet.text(face)
        if face % _LEGENDS_A_PASS == 0:
            yield None
    namer, layers = _Namer(names), []
    for keys in keyboard.keymap:
        yield None
        layers.append(bytes([namer.face(keys[s]) if s < len(keys) else NO_FACE for s in slots]))
    return layers


class _Namer:
    """KMK's keys do not know their names, and come in many wrappers."""

    def __init__(self, legends: list[str]) -> None:
        self._legends = legends
        self._names = {id(KC[name]): name for name in KC if name in legends}

    def face(self, key: Key) -> int:
        if key is None or key is KC.TRNS:
            return NO_FACE
        name = self._name(key)
        return self._legends.index(name) if name in self._legends else _UNKNOWN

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
        return both if both in self._legends else name
