"""PolyKybd split42, PCB 1.0: a 4 x 6 matrix. The right half is a second left PCB, mirrored."""

from microcontroller import pin  # type: ignore[attr-defined]

from boards.polykybd import PolyKybd
from layouts.split42 import LAYOUT, default_keymap

_NONE = 255


class Keyboard(PolyKybd):
    name = "split42"
    mines_layout = LAYOUT

    def __init__(self) -> None:
        super().__init__()
        self.row_pins = (pin.GPIO18, pin.GPIO19, pin.GPIO20, pin.GPIO21)
        self.col_pins = (pin.GPIO10, pin.GPIO11, pin.GPIO12, pin.GPIO13, pin.GPIO14, pin.GPIO15)
        # fmt: off
        self.coord_mapping = (
            0,  1,  2,  3,  4,  5,   29, 28, 27, 26, 25, 24,
            6,  7,  8,  9,  10, 11,  35, 34, 33, 32, 31, 30,
            12, 13, 14, 15, 16, 17,  41, 40, 39, 38, 37, 36,
                        21, 22, 23,  47, 46, 45,
        )
        # fmt: on
        self.keymap = default_keymap()

    def keycap_outputs(self) -> bytes:
        """A register serves each row, and the seventh output of each serves a thumb key."""
        block = [row * 8 + column for row in range(3) for column in range(6)]
        return bytes(block + [_NONE, _NONE, _NONE, 6, 14, 22])
