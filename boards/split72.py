"""PolyKybd split72, PCB 3.3: a 5 x 8 matrix and 36 keycap displays on each half."""

from microcontroller import pin  # type: ignore[attr-defined]

from boards.polykybd import PolyKybd
from layouts.split72 import LAYOUT, default_keymap

_NONE = 255


class Keyboard(PolyKybd):
    name = "split72"
    mines_layout = LAYOUT

    def __init__(self) -> None:
        super().__init__()
        self.row_pins = (pin.GPIO18, pin.GPIO19, pin.GPIO20, pin.GPIO21, pin.GPIO22)
        # fmt: off
        self.col_pins = (
            pin.GPIO10, pin.GPIO11, pin.GPIO12, pin.GPIO13,
            pin.GPIO14, pin.GPIO15, pin.GPIO16, pin.GPIO3,
        )
        self.coord_mapping = (
            0,  1,  2,  3,  4,  5,  6,           41, 42, 43, 44, 45, 46, 47,
            8,  9,  10, 11, 12, 13, 14,          49, 50, 51, 52, 53, 54, 55,
            16, 17, 18, 19, 20, 21, 22,          57, 58, 59, 60, 61, 62, 63,
            24, 25, 26, 27, 28, 29, 30,          65, 66, 67, 68, 69, 70, 71,
            32, 33, 34, 35, 36, 37, 38, 39,  72, 73, 74, 75, 76, 77, 78, 79,
        )
        # fmt: on
        self.rgb_pixel_pin = pin.GPIO2
        self.brightness_limit = 100 / 255
        self.keymap = default_keymap()

    def mines_oled(self) -> object:
        from boards.status_oled import open_oled

        return open_oled(pin.GPIO1, pin.GPIO0, width=128, height=64)

    def keycap_outputs(self) -> bytes:
        """A register serves each row. The right half's main block starts in column 1."""
        outputs = []
        for row in range(4):
            block = list(range(row * 8, row * 8 + 7))
            outputs += block + [_NONE] if self.is_left else [_NONE] + block
        return bytes(outputs + list(range(32, 40)))
