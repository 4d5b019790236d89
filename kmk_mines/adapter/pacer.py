"""Sends registers over the link, no faster than it can carry them."""

from __future__ import annotations

from kmk_mines.adapter.link import HEADER, OURS
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kmk_mines.adapter.link import Link

_PACKET_BITS = 40
_BATCH = 8
_FAST_BAUD = 400_000  # From here up, a batch is on the wire within a millisecond.


class Pacer:
    def __init__(self, link: Link) -> None:
        uart = link.uart
        self._baud: int = uart.baudrate
        self._packets = memoryview(bytearray(bytes((HEADER,)) * 4 * _BATCH))
        self._credit_bits = self._credit_at = 0
        # On a slow PIO link a plain write waits 4 ms a packet.
        in_background = self._baud < _FAST_BAUD and hasattr(uart, "tx_pio")
        self._write = uart.tx_pio.background_write if in_background else uart.write

    def send(self, registers: Sequence[int], values: bytearray | dict[int, int], now: int) -> int:
        """Send as many as may go now, and return how many that was."""
        count = _BATCH
        if self._baud < _FAST_BAUD:  # A queue on the wire would hold up KMK's next key.
            earned = min(elapsed(now, self._credit_at), 10) * self._baud // 1000
            self._credit_bits = min(self._credit_bits + earned, _PACKET_BITS * 3 // 2)
            self._credit_at = now
            count = self._credit_bits // _PACKET_BITS
            self._credit_bits -= count * _PACKET_BITS
        packets, at = self._packets, 0
        for register in registers:
            if at == 4 * count:
                break
            number = packets[at + 1] = register | OURS
            value = packets[at + 2] = values[register] | OURS
            packets[at + 3] = (number + value) & 0xFF
            at += 4
        if at:
            self._write(packets[:at])
        return at >> 2
