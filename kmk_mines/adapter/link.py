"""KMK's split link, carrying registers of ours beside its key events.

A register travels as one of KMK's own packets (header, key number, pressed, sum), with both
middle bytes from 0xC0 up. No mix of such bytes spells a key event, and a half without this
module finds no such key. KMK's receiver resets the board when it falls 15 packets behind, so
it is replaced.
"""

from __future__ import annotations

from keypad import Event

from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.guard import Guard
    from kmk_mines.protocols import Keyboard, Split

_HEADER = 0xB2
_OURS = 0xC0
_VALUE = 0x3F
_PACKET_BITS = 40
_BATCH = 8  # Packets sent or received in one pass.
_FAST_BAUD = 400_000  # From here up, a batch is on the wire within a millisecond.


class Link:
    def __init__(self, split: Split, guard: Guard) -> None:
        self.inbox: list[int] | None = None  # register << 6 | value, once someone listens.
        self._split = split
        self._guard = guard
        self._uart = uart = split._uart
        self._keys = split._uart_buffer
        self._window = bytearray(3)
        self._byte = bytearray(1)
        self._packets = bytearray()
        self._credit_bits = self._credit_at = 0
        self._failed = False
        self._read = self._read_uart
        self._ring = None
        if hasattr(getattr(uart, "rx_pio", None), "background_read"):
            from kmk_mines.adapter.ring import Ring

            self._ring = Ring(uart.rx_pio)
            self._read = self._ring.read
        self._baud: int = uart.baudrate if split.data_pin2 else 0
        split._receive_uart = self._receive

    def capacity(self, now: int) -> int:
        """How many packets may go now. On a slow link a queue would hold up KMK's next key."""
        if self._baud >= _FAST_BAUD:
            return _BATCH
        earned = min(elapsed(now, self._credit_at), 10) * self._baud // 1000
        self._credit_bits = min(self._credit_bits + earned, _PACKET_BITS * 3 // 2)
        self._credit_at = now
        return self._credit_bits // _PACKET_BITS

    def put(self, register: int, value: int) -> None:
        register |= _OURS
        value |= _OURS
        self._packets.extend(bytes((_HEADER, register, value, (register + value) & 0xFF)))
        self._credit_bits = 0 if self._baud >= _FAST_BAUD else self._credit_bits - _PACKET_BITS

    def flush(self) -> None:
        packets, self._packets = self._packets, bytearray()
        if self._baud < _FAST_BAUD and hasattr(self._uart, "tx_pio"):
            self._uart.tx_pio.background_write(packets)  # A plain write waits 4 ms a packet.
        else:
            self._uart.write(packets)

    def _receive(self, keyboard: Keyboard) -> None:
        try:
            byte = self._read()
            if byte >= 0:
                self._parse(byte)
        except Exception as error:
            self._fail(error)
        if self._keys:
            keyboard.secondary_matrix_update = self._keys.pop(0)

    def _parse(self, byte: int) -> None:
        """Slide over the bytes, so that a damaged packet costs no other."""
        read = self._read
        header, number, value = self._window
        left = _BATCH * 4  # Noise on a loose wire must not hold up the loop.
        while byte >= 0:
            if header == _HEADER and byte == (number + value) & 0xFF:
                if value < 2 and number < _OURS:
                    self._keys.append(Event(number, bool(value)))
                    number = value = byte = 0
                elif number & value >= _OURS and self.inbox is not None:
                    self.inbox.append((number & _VALUE) << 6 | value & _VALUE)
                    self._guard.rest_ms = 0
            header, number, value = number, value, byte
            left -= 1
            byte = read() if left else -1
        window = self._window
        window[0], window[1], window[2] = header, number, value

    def _read_uart(self) -> int:
        if not self._uart.in_waiting:
            return -1
        self._uart.readinto(self._byte)
        return self._byte[0]

    def _fail(self, error: Exception) -> None:
        self._guard.trip(error)
        if self._failed:  # Twice is no accident, and KMK's receiver is better than none.
            del self._split._receive_uart
            if self._ring:
                self._ring.close()
        self._failed = True
