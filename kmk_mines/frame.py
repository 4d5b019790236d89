"""What the keyboard shows: a header, and one face for each slot of the keymap.

Every header field and face fits in six bits, so each can cross the link as one register.
Whoever writes to a frame calls `touch`; readers compare `changes` with what they last saw.
"""

from __future__ import annotations

from micropython import const

# Modes. In those before MINES, each half paints from its own keymap and clock. From MINES on,
# each is a page of the screens' sheet.
AWAKE = const(0)
IDLE = const(1)
DARK = const(2)
MINES = const(3)

# Header fields.
MODE = const(0)
IDLE_STYLE = const(1)
BRIGHTNESS = const(2)  # 1 to FULL_BRIGHTNESS
LAYERS = const(3)  # The active layers, topmost first.
# Two fields each. A number is named by its first field, and a face may show one.
NUMBERS = const(7)
THEME = const(13)
LANGUAGE = const(14)
HEADER_SIZE = const(15)

HIDE = const(1)  # The one face that every page has, after the blank.

IDLE_STYLES = ("none", "pulse", "jitter", "eden", "iddqd")
FULL_BRIGHTNESS = const(50)
NO_FACE = const(255)

_BIAS = const(96)  # Added to a number, which may be negative.


class Frame:
    def __init__(self, slot_count: int) -> None:
        self.header = bytearray(HEADER_SIZE)
        self.faces = bytearray(slot_count)
        self.pressed = -1  # The slot to mark where a finger cannot see its own key.
        self.caption = bytearray(3)  # Faces, for outputs that cannot write on the keys.
        self.changes = self.drawn = 0  # Equal once the outputs and the link have caught up.

    def touch(self) -> None:
        self.changes = (self.changes + 1) & 0xFFFFFF

    def enter(self, mode: int) -> None:
        """Faces mean nothing in another mode, so a change of mode blanks them."""
        if mode != self.header[MODE]:
            if self.header[MODE] >= MINES:
                self.faces[:] = bytes(len(self.faces))
            self.header[MODE] = mode
            self.pressed = -1
            self.caption[:] = b"\0\0\0"
            self.touch()

    def number(self, at: int) -> int:
        """A screen that needs longer numbers borrows the layers: those have three fields."""
        header = self.header
        value = header[at] << 6 | header[at + 1]
        return (value << 6 | header[at + 2] if at < NUMBERS else value) - _BIAS

    def set_number(self, at: int, value: int) -> None:
        value += _BIAS
        if at < NUMBERS:
            self.header[at + 2] = value & 63
            value >>= 6
        if value > 0xFFF:
            value = 0xFFF
        self.header[at] = value >> 6
        self.header[at + 1] = value & 63
