"""PolyKybd split42, PCB 1.0: a 4 x 6 matrix. The right half is a second left PCB, mirrored."""

from __future__ import annotations

from microcontroller import pin  # type: ignore[attr-defined]

from boards.polykybd import NO_DISPLAY, build_polykybd
from layouts.split42 import LAYOUT, default_keymap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Keyboard


def build() -> Keyboard:
    keyboard = build_polykybd(_keycap_outputs)
    keyboard.row_pins = (pin.GPIO18, pin.GPIO19, pin.GPIO20, pin.GPIO21)
    keyboard.col_pins = (pin.GPIO10, pin.GPIO11, pin.GPIO12, pin.GPIO13, pin.GPIO14, pin.GPIO15)
    # fmt: off
    keyboard.coord_mapping = (
        0,  1,  2,  3,  4,  5,   29, 28, 27, 26, 25, 24,
        6,  7,  8,  9,  10, 11,  35, 34, 33, 32, 31, 30,
        12, 13, 14, 15, 16, 17,  41, 40, 39, 38, 37, 36,
                    21, 22, 23,  47, 46, 45,
    )
    # fmt: on
    keyboard.mines_layout = LAYOUT
    keyboard.keymap = default_keymap()
    return keyboard


def _keycap_outputs(is_left: bool) -> bytes:
    """A register serves each row, and the seventh output of each serves a thumb key."""
    block = [row * 8 + column for row in range(3) for column in range(6)]
    return bytes(block + [NO_DISPLAY] * 3 + [6, 14, 22])
