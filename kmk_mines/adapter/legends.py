"""What each keycap says while the keyboard types, worked out from the user's keymap.

The keymap is read once, at boot, into a table of faces for each layer. Each face of the
legend sheet has the KMK name of its key as its text.
"""

from __future__ import annotations

from kmk.keys import KC, ModifierKey

from kmk_mines.frame import LAYERS, NUMBERS
from kmk_mines.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.frame import Frame
    from kmk_mines.protocols import Key, Keyboard

_BLANK = 0
_UNKNOWN = 1
_TRANSPARENT = 255
_DEPTH = NUMBERS - LAYERS
# By the modifier bits of a report, with the right hand folded onto the left.
_MODIFIERS = {1: "LCTL", 2: "LSFT", 4: "LALT", 8: "LGUI", 7: "MEH", 15: "HYPR"}


class Legends:
    def __init__(self, keyboard: Keyboard, slots: bytes) -> None:
        self.sheet = sheet = Sheet("legends")
        self.slots = slots
        self._keyboard = keyboard
        self._published: list[int] = []
        namer = _Namer(sheet)
        self._layers = [
            bytes(namer.face(keys[slot]) if slot < len(keys) else _TRANSPARENT for slot in slots)
            for keys in keyboard.keymap
        ]

    def publish(self, frame: Frame) -> None:
        """Put the active layers in the header, so that both halves show the same ones."""
        active = self._keyboard.active_layers
        if active and active != self._published:
            self._published = active[:]
            layers = active[: _DEPTH - 1] + active[-1:] * _DEPTH
            for depth in range(_DEPTH):
                frame.header[LAYERS + depth] = layers[depth] & 63
            frame.touch()

    def fill(self, frame: Frame, faces: bytearray) -> None:
        """The legend of each of this half's keys, under the header's layers."""
        known = len(self._layers)
        tables = [self._layers[n] for n in frame.header[LAYERS:NUMBERS] if n < known]
        for index in range(len(faces)):
            faces[index] = _BLANK
            for table in tables:
                if table[index] != _TRANSPARENT:
                    faces[index] = table[index]
                    break


class _Namer:
    """KMK's keys do not know their names, and come in many wrappers."""

    def __init__(self, sheet: Sheet) -> None:
        self._faces = {sheet.text(face): face for face in range(sheet.count)}
        self._names = {id(KC[name]): name for name in KC if name in self._faces}

    def face(self, key: Key) -> int:
        if key is None or key is KC.TRNS:
            return _TRANSPARENT
        return self._faces.get(self._name(key), _UNKNOWN)

    def _name(self, key: Key) -> str:
        if id(key) in self._names:
            return self._names[id(key)]
        if isinstance(key, ModifierKey):
            return _MODIFIERS.get((key.code | key.code >> 4) & 15, "")
        if hasattr(key, "layer"):
            return f"layer {key.layer}"
        if hasattr(key, "modifier"):
            return self._modified_name(key)
        if hasattr(key, "on_press_macro"):
            return "macro"
        if hasattr(key, "keys"):  # A tap dance shows its first key.
            return self._name(key.keys[0])
        # A hold-tap shows its tap, and a sticky key the key that sticks.
        inner = getattr(key, "tap", None) or getattr(key, "key", None)
        return self._name(inner) if inner else ""

    def _modified_name(self, key: Key) -> str:
        modifier = self._name(key.modifier)
        if key.key is None:
            return modifier
        name = self._name(key.key)
        both = modifier + "+" + name
        return both if both in self._faces else name
