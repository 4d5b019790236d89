"""What the keyboard shows: a header, and one face for each slot of the keymap.

Whoever writes to a frame calls `touch`; readers compare `changes` with what they last saw.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.modes import AWAKE, PLAYING
from kmk_mines.shared.header import CONTENT, HEADER_SIZE, LAYERS_END, MODE

_BIAS = const(96)  # Added to a number, which may be negative.


class Frame:
    def __init__(self, slot_count: int, header: bytearray | None = None) -> None:
        """A `header` outlasts the frame, and with it the look that the menu has chosen."""
        self.header = header or bytearray(HEADER_SIZE)
        self.header[MODE] = AWAKE
        self.faces = bytearray(slot_count)
        self.first_page = PLAYING  # The mode of the current screen's first page.
        self.pressed = -1  # The slot to mark where a finger cannot see its own key.
        self.caption = bytearray(3)  # Faces, for outputs that cannot write on the keys.
        self.named = b""  # In its place, to name a key that is down.
        self.changes = 0
        self._layers: list[int] = []

    def touch(self) -> None:
        self.changes = (self.changes + 1) & 0xFFFFFF

    def enter(self, mode: int) -> None:
        """Faces mean nothing in another mode, so a change of mode blanks them."""
        if mode != self.header[MODE]:
            if self.header[MODE] >= PLAYING:
                self.faces[:] = bytes(len(self.faces))
                self._layers = []
            self.header[MODE] = mode
            self.pressed = -1
            self.caption[:] = b"\0\0\0"
            self.named = b""
            self.touch()

    def turn_to(self, page: int) -> None:
        """A screen counts its own pages from 0."""
        self.enter(self.first_page + page)

    def set_layers(self, active: list[int]) -> None:
        """Topmost first. They are in the header so that both halves show the same legends."""
        if active and active != self._layers:
            self._layers = active[:]
            layers = active[: LAYERS_END - CONTENT - 1] + active[-1:] * (LAYERS_END - CONTENT)
            for field in range(CONTENT, LAYERS_END):
                self.header[field] = layers[field - CONTENT] & 63
            self.touch()

    def number(self, at: int) -> int:
        header = self.header
        value = header[at] << 6 | header[at + 1]
        return (value << 6 | header[at + 2] if at < LAYERS_END else value) - _BIAS

    def set_number(self, at: int, value: int) -> None:
        value += _BIAS
        if at < LAYERS_END:
            self.header[at + 2] = value & 63
            value >>= 6
        if value > 0xFFF:
            value = 0xFFF
        self.header[at] = value >> 6
        self.header[at + 1] = value & 63
