"""What the PolyKybd split72 and split42 share. None of it has been tried on a real board."""

from __future__ import annotations

import busio
from digitalio import DigitalInOut
from kmk.kmk_keyboard import KMKKeyboard
from kmk.modules.layers import Layers
from kmk.modules.split import Split, SplitSide
from kmk.scanners import DiodeOrientation
from microcontroller import pin  # type: ignore[attr-defined]

from boards.choices import is_left
from boards.fast_link import speed_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.outputs.keycap_bus import KeycapBus
    from kmk_mines.protocols import Keyboard

NO_DISPLAY = 255
_BAUD = 460_800  # What the original firmware runs over the same cable.


def build_polykybd(keycap_outputs: Callable[[bool], bytes]) -> Keyboard:
    """`keycap_outputs(is_left)` gives the shift-register output of each of a half's key numbers."""
    keyboard = KMKKeyboard()
    keyboard.diode_orientation = DiodeOrientation.ROW2COL
    # Power tells at once, while USB itself may take seconds to connect.
    usb_power = DigitalInOut(pin.GPIO24)
    has_usb = usb_power.value
    usb_power.deinit()
    left = is_left(has_usb)
    # The cable is wired straight, so one half must swap its pins, which only PIO can.
    split = Split(
        split_side=SplitSide.LEFT if left else SplitSide.RIGHT,
        split_target_left=left == has_usb,
        data_pin=pin.GPIO5,
        data_pin2=pin.GPIO4,
        uart_flip=True,
        use_pio=True,
    )
    speed_up(split, _BAUD)

    def open_displays() -> KeycapBus:
        from kmk_mines.outputs.keycap_setup import open_keycaps, shift_registers

        keyboard.mines_keycaps = None
        return open_keycaps(
            spi=busio.SPI(pin.GPIO6, MOSI=pin.GPIO7),
            data_mode=DigitalInOut(pin.GPIO8),
            reset=DigitalInOut(pin.GPIO9),
            registers=shift_registers(data=pin.GPIO26, clock=pin.GPIO27),
            outputs=keycap_outputs(left),
        )

    # It runs once and then takes itself away, so that this file can be collected.
    keyboard.mines_keycaps = open_displays
    keyboard.modules = [Layers(), split]
    return keyboard
