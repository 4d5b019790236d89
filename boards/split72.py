"""PolyKybd split72, PCB 3.3: a 5 x 8 matrix and 36 keycap displays on each half."""

from __future__ import annotations

from microcontroller import pin  # type: ignore[attr-defined]

from boards.polykybd import NO_DISPLAY, build_polykybd
from layouts.split72 import LAYOUT, default_keymap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Keyboard


def build() -> Keyboard:
    keyboard = build_polykybd(_keycap_outputs)
    keyboard.row_pins = (pin.GPIO18, pin.GPIO19, pin.GPIO20, pin.GPIO21, pin.GPIO22)
    # fmt: off
    keyboard.col_pins = (
        pin.GPIO10, pin.GPIO11, pin.GPIO12, pin.GPIO13,
        pin.GPIO14, pin.GPIO15, pin.GPIO16, pin.GPIO3,
    )
    keyboard.coord_mapping = (
        0,  1,  2,  3,  4,  5,  6,           41, 42, 43, 44, 45, 46, 47,
        8,  9,  10, 11, 12, 13, 14,          49, 50, 51, 52, 53, 54, 55,
        16, 17, 18, 19, 20, 21, 22,          57, 58, 59, 60, 61, 62, 63,
        24, 25, 26, 27, 28, 29, 30,          65, 66, 67, 68, 69, 70, 71,
        32, 33, 34, 35, 36, 37, 38, 39,  72, 73, 74, 75, 76, 77, 78, 79,
    )
    # fmt: on
    keyboard.rgb_pixel_pin = pin.GPIO2
    keyboard.brightness_limit = 100 / 255
    keyboard.mines_layout = LAYOUT
    keyboard.keymap = default_keymap()
    return keyboard


def _keycap_outputs(is_left: bool) -> bytes:
    """A register serves each row. The right half's main block starts in column 1."""
    outputs = []
    for row in range(4):
        block = list(range(row * 8, row * 8 + 7))
        outputs += block + [NO_DISPLAY] if is_left else [NO_DISPLAY] + block
    return bytes(outputs + list(range(32, 40)))
