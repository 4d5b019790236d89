"""What the PolyKybd split72 and split42 share. None of it has been tried on a real board."""

from __future__ import annotations

import busio
import rp2pio
from digitalio import DigitalInOut
from kmk.kmk_keyboard import KMKKeyboard
from kmk.modules.layers import Layers
from kmk.modules.split import Split, SplitSide
from kmk.scanners import DiodeOrientation
from kmk.transports.pio_uart import PIO_UART, rx_code
from microcontroller import pin  # type: ignore[attr-defined]

from boards.side import is_left

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from kmk_mines.outputs.keycap_bus import KeycapBus

_BAUD = 460_800  # What the original firmware runs over the same cable.


class _FastLink(PIO_UART):
    """KMK's PIO link, faster, and pulled up so that a missing half is silence and not noise."""

    def __init__(self, *, tx: Pin, rx: Pin) -> None:
        super().__init__(tx=tx, rx=None, baudrate=_BAUD)
        self.rx_pio = rp2pio.StateMachine(
            rx_code,
            frequency=8 * _BAUD,
            first_in_pin=rx,
            pull_in_pin_up=1,
            auto_push=True,
            push_threshold=8,
        )


class PolyKybd(KMKKeyboard):
    def __init__(self) -> None:
        super().__init__()
        self.diode_orientation = DiodeOrientation.ROW2COL
        # Power tells at once, while USB itself may take seconds to connect.
        usb_power = DigitalInOut(pin.GPIO24)
        has_usb = usb_power.value
        usb_power.deinit()
        self.is_left = is_left(has_usb)
        # The cable is wired straight, so one half must swap its pins, which only PIO can.
        split = Split(
            split_side=SplitSide.LEFT if self.is_left else SplitSide.RIGHT,
            split_target_left=self.is_left == has_usb,
            data_pin=pin.GPIO5,
            data_pin2=pin.GPIO4,
            uart_flip=True,
            use_pio=True,
        )
        split.PIO_UART = _FastLink
        self.modules = [Layers(), split]

    def keycap_outputs(self) -> bytes:
        """The shift-register output of each of this half's key numbers."""
        raise NotImplementedError

    def mines_keycaps(self) -> KeycapBus:
        from kmk_mines.outputs.keycap_bus import KeycapBus, shift_registers

        return KeycapBus(
            spi=busio.SPI(pin.GPIO6, MOSI=pin.GPIO7),
            data_mode=DigitalInOut(pin.GPIO8),
            reset=DigitalInOut(pin.GPIO9),
            registers=shift_registers(data=pin.GPIO26, clock=pin.GPIO27),
            outputs=self.keycap_outputs(),
        )
