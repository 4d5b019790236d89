"""What each keycap says while the keyboard types, under the active layers."""

from __future__ import annotations

from micropython import const

from kmk_mines.frame import LAYERS, NO_FACE, NUMBERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.frame import Frame
    from kmk_mines.protocols import Keyboard
    from kmk_mines.sheet import Sheet

_BLANK = const(0)
_DEPTH = NUMBERS - LAYERS


class Legends:
    def __init__(self, keyboard: Keyboard, slots: bytes, sheet: Sheet, layers: list[bytes]) -> None:
        self.slots = slots
        self.sheet = sheet
        self._keyboard = keyboard
        self._layers = layers
        self._published: list[int] = []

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
                if table[index] != NO_FACE:
                    faces[index] = table[index]
                    break
