"""What the keyboard shows: a header, and one face for each slot of the keymap.

Every header field and face fits in six bits, so each can cross the link as one register.
Whoever writes to a frame calls `touch`; readers compare `changes` with what they last saw.
"""

from __future__ import annotations

# Modes. In those before MINES, each half paints from its own keymap and clock.
AWAKE = 0
IDLE = 1
DARK = 2
MINES = 3

# Header fields.
MODE = 0
IDLE_STYLE = 1
BRIGHTNESS = 2  # 1 to FULL_BRIGHTNESS
LAYERS = 3  # The active layers, topmost first.
NUMBERS = 7  # Two fields each. A face may show one.
HEADER_SIZE = 13

IDLE_STYLES = ("none", "pulse", "jitter", "eden", "iddqd")
FULL_BRIGHTNESS = 50
NO_FACE = 255

_NUMBER_SPAN = 1 << 12
_LARGEST_NUMBER = _NUMBER_SPAN - 129  # The rest are negative.


class Frame:
    def __init__(self, slot_count: int) -> None:
        self.header = bytearray(HEADER_SIZE)
        self.faces = bytearray(slot_count)
        self.pressed = -1  # The slot to mark where a finger cannot see its own key.
        self.note = 0  # A face with no key of its own, for outputs that have room.
        self.changes = 0

    def touch(self) -> None:
        self.changes = (self.changes + 1) & 0xFFFFFF

    def enter(self, mode: int) -> None:
        """Faces mean nothing in another mode, so a change of mode blanks them."""
        if mode != self.header[MODE]:
            if self.header[MODE] >= MINES:
                self.faces[:] = bytes(len(self.faces))
            self.header[MODE] = mode
            self.pressed = -1
            self.note = 0
            self.touch()

    def number(self, index: int) -> int:
        at = NUMBERS + 2 * index
        value = self.header[at] << 6 | self.header[at + 1]
        return value if value <= _LARGEST_NUMBER else value - _NUMBER_SPAN

    def set_number(self, index: int, value: int) -> None:
        value = (value if value < _LARGEST_NUMBER else _LARGEST_NUMBER) % _NUMBER_SPAN
        at = NUMBERS + 2 * index
        self.header[at] = value >> 6
        self.header[at + 1] = value & 63
