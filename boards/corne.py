"""The Boardsource Unicorne. **These pins fit no other Corne.** Untried on a real board.

Each half has an RP2040, 27 LEDs and an upright 128 x 32 OLED, and one data wire joins them.
"""

from __future__ import annotations

import supervisor
from kmk.kmk_keyboard import KMKKeyboard
from kmk.modules.layers import Layers
from kmk.modules.split import Split, SplitSide
from kmk.scanners import DiodeOrientation
from microcontroller import pin  # type: ignore[attr-defined]

from boards.choices import is_left
from boards.fast_link import speed_up
from boards.status_oled import corne_oled
from layouts.corne import LAYOUT
from layouts.split42 import default_keymap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Keyboard

_BAUD = 115_200


def build() -> Keyboard:
    keyboard = KMKKeyboard()
    keyboard.row_pins = (pin.GPIO14, pin.GPIO15, pin.GPIO16, pin.GPIO17)
    keyboard.col_pins = (pin.GPIO2, pin.GPIO3, pin.GPIO4, pin.GPIO5, pin.GPIO6, pin.GPIO7)
    keyboard.diode_orientation = DiodeOrientation.COL2ROW
    # fmt: off
    keyboard.coord_mapping = (
        0,  1,  2,  3,  4,  5,   29, 28, 27, 26, 25, 24,
        6,  7,  8,  9,  10, 11,  35, 34, 33, 32, 31, 30,
        12, 13, 14, 15, 16, 17,  41, 40, 39, 38, 37, 36,
                    21, 22, 23,  47, 46, 45,
    )
    # fmt: on
    keyboard.rgb_pixel_pin = pin.GPIO29
    keyboard.brightness_limit = 0.5
    keyboard.mines_oled = corne_oled
    keyboard.mines_layout = LAYOUT
    keyboard.mines_one_wire = "both_ways"
    keyboard.modules = [Layers(), _build_split()]
    keyboard.keymap = default_keymap()
    return keyboard


def _build_split() -> Split:
    has_usb = supervisor.runtime.usb_connected
    left = is_left(has_usb)
    split = Split(
        split_side=SplitSide.LEFT if left else SplitSide.RIGHT,
        split_target_left=left == has_usb,
        data_pin=pin.GPIO0,
        use_pio=True,
    )
    speed_up(split, _BAUD)
    if not has_usb:
        split.after_hid_send = _reload_once_usb_is_there
    return split


def _reload_once_usb_is_there(keyboard: Keyboard) -> None:
    """No pin senses USB power, and a computer may take any time to set the keyboard up."""
    if supervisor.runtime.usb_connected:
        supervisor.reload()
