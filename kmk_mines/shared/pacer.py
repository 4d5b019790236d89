"""Sends registers over the link, no faster than it can carry them."""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.clock import elapsed
from kmk_mines.shared.registers import OURS, PACKET_START

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.boot.place import Place
    from kmk_mines.protocols import Outbox, Transport

_PACKET_BITS = const(40)
_BATCH = const(8)
_STOCK_BAUD = const(9600)
_FAST_BAUD = const(400_000)  # From here up, a batch is on the wire within a millisecond.


def open_outbox(link: Transport, place: Place) -> Outbox:
    return link.outbox or Pacer(place)


class Pacer:
    def __init__(self, place: Place) -> None:
        uart = place.split._uart
        # The other half is taken to have the same firmware, and so as small a buffer.
        self._baud: int = min(uart.baudrate, _STOCK_BAUD) if place.may_lose_keys else uart.baudrate
        self._packets = memoryview(bytearray(bytes((PACKET_START,)) * 4 * _BATCH))
        self._credit_bits = self._credit_at = self._used = 0
        self._most_bits = min(max(self._baud // 700, _PACKET_BITS * 3 // 2), _PACKET_BITS * _BATCH)
        # On a slow PIO link a plain write waits 4 ms a packet.
        in_background = self._baud < _FAST_BAUD and hasattr(uart, "tx_pio")
        self._write = uart.tx_pio.background_write if in_background else uart.write

    def capacity(self, now: int) -> int:
        """How many packets may go now. On a slow link a queue would hold up KMK's next key."""
        if self._baud >= _FAST_BAUD:
            return _BATCH
        earned = min(elapsed(now, self._credit_at), 10) * self._baud // 1000
        self._credit_bits = min(self._credit_bits + earned, self._most_bits)
        self._credit_at = now
        return self._credit_bits // _PACKET_BITS

    def put(self, register: int, value: int) -> None:
        packets, at = self._packets, self._used
        register = packets[at + 1] = register | OURS
        value = packets[at + 2] = value | OURS
        packets[at + 3] = (register + value) & 0xFF
        self._used = at + 4

    def flush(self) -> bool:
        used, self._used = self._used, 0
        if used:
            self._credit_bits = max(0, self._credit_bits - used * _PACKET_BITS // 4)
            self._write(self._packets[:used])
        return used > 0
