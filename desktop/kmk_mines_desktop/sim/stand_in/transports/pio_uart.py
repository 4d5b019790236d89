"""The simulator knows a UART's state machine by its pins, so the programs here are empty."""

from __future__ import annotations

import rp2pio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

tx_code = rx_code = b""
_CYCLES_PER_BIT = 8


class PIO_UART:
    def __init__(self, *, tx: Pin | None, rx: Pin | None, baudrate: int = 9600) -> None:
        self.baudrate = baudrate
        hertz = baudrate * _CYCLES_PER_BIT
        if tx:
            self.tx_pio = rp2pio.StateMachine(
                tx_code, hertz, first_out_pin=tx, first_sideset_pin=tx
            )
            self.write = self.tx_pio.write
        if rx:
            self.rx_pio = rp2pio.StateMachine(rx_code, hertz, first_in_pin=rx)

    @property
    def in_waiting(self) -> int:
        return self.rx_pio.in_waiting

    def readinto(self, buffer: bytearray) -> None:
        self.rx_pio.readinto(buffer)
