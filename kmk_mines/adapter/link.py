"""KMK's split link, carrying registers of ours beside its key events.

A register travels as one of KMK's own packets (header, key number, pressed, sum), with both
middle bytes from 0xC0 up. No mix of such bytes spells a key event, and a half without this
module finds no such key. KMK's receiver resets the board when it falls 15 packets behind, so
it is replaced.
"""

from __future__ import annotations

import sys

from keypad import Event
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.adapter.place import Place
    from kmk_mines.protocols import Keyboard

HEADER = const(0xB2)
OURS = const(0xC0)
# The USB half gets only keys, and is short of RAM.
_KEYS_RING = const(128)
_PICTURES_RING = const(512)
_BYTES_A_PASS = const(32)  # Noise on a loose wire must not hold up the loop.
_FIRST_WITH_A_RING = (9, 2, 4)  # From 9.2.1 the call exists, with another interrupt.


class Link:
    def __init__(self, place: Place, gate: Gate) -> None:
        self.inbox = bytearray(_BYTES_A_PASS // 2)  # Registers and their values, in turn.
        self.inbox_used = 0
        self._split = split = place.split
        self._guard = gate.guard
        self.uart = uart = split._uart
        self._keys = split._uart_buffer
        self._window = bytearray(3)
        self._bytes = bytearray(_BYTES_A_PASS)
        self._failed = False
        self._ring = self.overflow = None
        if hasattr(uart, "rx_pio") and sys.implementation.version[:3] < _FIRST_WITH_A_RING:
            from kmk_mines.adapter.overflow import Overflow

            self.overflow = Overflow(place, gate)
        elif hasattr(uart, "rx_pio"):
            from kmk_mines.adapter.ring import Ring

            self._ring = Ring(uart.rx_pio, _KEYS_RING if place.has_usb else _PICTURES_RING)
        # KMK's own hook only calls its receiver, so taking its place saves a call in each pass.
        self._replaced = (
            "before_matrix_scan" if type(split).__name__ == "Split" else "_receive_uart"
        )
        setattr(split, self._replaced, self._receive)

    def _receive(self, keyboard: Keyboard) -> None:
        try:
            ring = self._ring
            count = ring.read(self._bytes) if ring else self.uart.in_waiting and self._read_uart()
            if count:
                self._parse(count)
                if self.overflow:
                    self.overflow.heal()
        except Exception as error:
            self._fail(error)
        if self._keys:
            keyboard.secondary_matrix_update = self._keys.pop(0)

    def _parse(self, count: int) -> None:
        """Slide over the bytes, so that a damaged packet costs no other."""
        received = self._bytes
        inbox = self.inbox
        window = self._window
        header, number, value = window
        used = self.inbox_used
        for at in range(count):
            byte = received[at]
            if header == HEADER and byte == (number + value) & 0xFF:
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
        count: int = min(self.uart.in_waiting, _BYTES_A_PASS)
        self.uart.readinto(memoryview(self._bytes)[:count])
        return count

    def _fail(self, error: Exception) -> None:
        self._guard.trip(error)
        if self._failed:  # Twice is no accident, and KMK's receiver is better than none.
            delattr(self._split, self._replaced)
            if self._ring:
                self._ring.close()
        self._failed = True
