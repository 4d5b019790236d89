"""KMK's split link, carrying registers of ours beside its key events.

A register travels as one of KMK's own packets (header, key number, pressed, sum), with both
middle bytes from 0xC0 up. No mix of such bytes spells a key event, and a half without this
module finds no such key. KMK's receiver resets the board when it falls 15 packets behind, so
it is replaced.
"""

from __future__ import annotations

from keypad import Event
from micropython import const

from kmk_mines.shared.registers import OURS, PACKET_START
from kmk_mines.split.link.ring import Ring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.boot.place import Place
    from kmk_mines.protocols import Keyboard, Outbox, Split
    from kmk_mines.resident.guard import Guard
    from kmk_mines.split.overflow import Overflow

# In bytes. The first holds 16 key events, the second a pause of 130 ms at KMK's own speed.
_KEYS_RING = const(64)
SMALL_RING = const(128)
_LARGE_RING = const(512)
_STOCK_BAUD = const(9600)
_BYTES_A_PASS = const(32)  # Noise on a loose wire must not hold up the loop.


def open_link(place: Place, guard: Guard, overflow: Overflow | None) -> Link:
    uart, ring = place.split._uart, None
    if place.can_have_a_ring and hasattr(uart, "rx_pio"):
        size = _KEYS_RING
        if not place.has_usb:
            size = _LARGE_RING if uart.baudrate > 2 * _STOCK_BAUD else SMALL_RING
        ring = Ring(uart.rx_pio, size)
    return Link(place.split, guard, ring, overflow)


class Link:
    outbox: Outbox | None = None  # Registers go out through a Pacer.

    def __init__(
        self, split: Split, guard: Guard, ring: Ring | None, overflow: Overflow | None = None
    ) -> None:
        self.inbox = bytearray(_BYTES_A_PASS // 2)  # Registers and their values, in turn.
        self.inbox_used = 0
        self._port = split._uart
        self._overflow = overflow
        self._split = split
        self._guard = guard
        self._ring = ring
        # KMK's own hook only calls its receiver, so taking its place saves a call in each pass.
        is_plain = type(split).__name__ == "Split"
        self._replaced = "before_matrix_scan" if is_plain else "_receive_uart"
        self._keys = split._uart_buffer
        self._window = bytearray(3)
        self._bytes = bytearray(_BYTES_A_PASS)
        self._failed = False
        setattr(split, self._replaced, self._receive)

    def _receive(self, keyboard: Keyboard) -> None:
        try:
            ring = self._ring
            count = ring.read(self._bytes) if ring else self._port.in_waiting and self._read_uart()
            if count:
                self._parse(self._bytes, count)
                if self._overflow:
                    self._overflow.heal()
        except Exception as error:
            self._fail(error)
        if self._keys:
            keyboard.secondary_matrix_update = self._keys.pop(0)

    def _parse(self, received: bytearray, count: int) -> None:
        """Slide over the bytes, so that a damaged packet costs no other."""
        inbox = self.inbox
        window = self._window
        header, number, value = window
        used = self.inbox_used
        for at in range(count):
            byte = received[at]
            if header == PACKET_START and byte == (number + value) & 0xFF:
                if value < 2 and number < OURS:
                    self._keys.append(Event(number, bool(value)))
                    number = value = byte = 0
                elif number & value >= OURS and used < _BYTES_A_PASS // 2:
                    inbox[used], inbox[used + 1] = number - OURS, value - OURS
                    used += 2
            header = number
            number = value
            value = byte
        window[0] = header
        window[1] = number
        window[2] = value
        if used:
            self.inbox_used = used
            self._guard.rest = 0

    def _read_uart(self) -> int:
        count: int = min(self._port.in_waiting, _BYTES_A_PASS)
        self._port.readinto(memoryview(self._bytes)[:count])
        return count

    def _fail(self, error: Exception) -> None:
        self._guard.trip(error)
        if self._failed:  # Twice is no accident, and KMK's receiver is better than none.
            delattr(self._split, self._replaced)
            if self._ring:
                self._ring.close()
        self._failed = True
