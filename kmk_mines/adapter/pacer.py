"""Sending registers over the link, no faster than it can carry them."""

from __future__ import annotations

from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.link import Link

_PACKET_BITS = 40
_BATCH = 8
_FAST_BAUD = 400_000  # From here up, a batch is on the wire within a millisecond.


class Pacer:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._baud: int = link.uart.baudrate
        self._packets = bytearray()
        self._credit_bits = self._credit_at = 0

    def capacity(self, now: int) -> int:
        """How many packets may go now. On a slow link a queue would hold up KMK's next key."""
        if self._baud >= _FAST_BAUD:
            return _BATCH
        earned = min(elapsed(now, self._credit_at), 10) * self._baud // 1000
        self._credit_bits = min(self._credit_bits + earned, _PACKET_BITS * 3 // 2)
        self._credit_at = now
        return self._credit_bits // _PACKET_BITS

    def put(self, register: int, value: int) -> None:
        self._packets.extend(self._link.packet(register, value))
        self._credit_bits = max(0, self._credit_bits - _PACKET_BITS)

    def flush(self) -> None:
        packets, self._packets = self._packets, bytearray()
        uart = self._link.uart
        if self._baud < _FAST_BAUD and hasattr(uart, "tx_pio"):
            uart.tx_pio.background_write(packets)  # A plain write waits 4 ms a packet.
        else:
            uart.write(packets)
