"""KMK's PIO link, faster, and pulled up so that a missing half is silence and not noise."""

from __future__ import annotations

import rp2pio
from kmk.transports.pio_uart import PIO_UART, rx_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from kmk_mines.protocols import Split


class _PatientSender:
    """Leaves a single wire alone until it has a key. This half may yet turn out to have USB."""

    def __init__(self, *, tx: Pin, rx: None, baudrate: int) -> None:
        self.baudrate = baudrate
        self._pin = tx
        self._uart: PIO_UART | None = None

    def write(self, buffer: bytes) -> None:
        self._uart = self._uart or PIO_UART(tx=self._pin, rx=None, baudrate=self.baudrate)
        self._uart.write(buffer)

    def deinit(self) -> None:
        if self._uart:
            self._uart.tx_pio.deinit()


def speed_up(split: Split, baud: int) -> None:
    """Split takes no baud rate, and must not be subclassed."""

    def open_link(*, tx: Pin | None, rx: Pin | None) -> PIO_UART | _PatientSender:
        split.PIO_UART = PIO_UART  # So that this file can be collected.
        if tx and not rx:
            return _PatientSender(tx=tx, rx=None, baudrate=baud)
        link = PIO_UART(tx=tx, rx=None, baudrate=baud)
        if rx:
            link.rx_pio = rp2pio.StateMachine(
                rx_code,
                8 * baud,
                first_in_pin=rx,
                pull_in_pin_up=1,
                auto_push=True,
                push_threshold=8,
            )
        return link

    split.PIO_UART = open_link
