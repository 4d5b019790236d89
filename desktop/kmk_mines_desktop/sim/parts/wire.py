"""One direction of the split link: bytes take time, and a full receiver loses them."""

from collections import deque
from collections.abc import Callable

_BITS_PER_BYTE = 10


class Wire:
    def __init__(self) -> None:
        self.fault: Callable[[bytes], bytes] | None = None  # Changes what is sent.
        self.bytes_sent = 0
        self.pins: list[str] | None = None  # Those that the cable joins straight, if known.
        self.in_flight: deque[tuple[int, int, int]] = deque()  # Arrival, baud rate, byte.
        self._receiver_pin = self._sender_pin = ""
        self._receiver: Callable[[int], None] | None = None
        self._receiver_baud: Callable[[], int] = int
        self._free_at_us = 0

    def cut(self) -> None:
        self.fault = lambda data: b""

    def listen(
        self, receiver: Callable[[int], None] | None, baud: Callable[[], int] = int, pin: str = ""
    ) -> None:
        self._receiver, self._receiver_baud, self._receiver_pin = receiver, baud, pin

    def send(self, data: bytes, now_us: int, baud: int, pin: str = "") -> int:
        """Return the time at which the last byte has left."""
        self._sender_pin = pin or self._receiver_pin
        self.bytes_sent += len(data)
        byte_us = _BITS_PER_BYTE * 1_000_000 // baud
        start = max(now_us, self._free_at_us)
        for index, byte in enumerate(self.fault(data) if self.fault else data, 1):
            self.in_flight.append((start + index * byte_us, baud, byte))
        self._free_at_us = start + len(data) * byte_us
        return self._free_at_us

    def deliver(self, now_us: int) -> None:
        while self.in_flight and self.in_flight[0][0] <= now_us:
            _, baud, byte = self.in_flight.popleft()
            joined = self.pins is None or self._sender_pin == self._receiver_pin in self.pins
            if self._receiver and joined:
                self._receiver(byte if baud == self._receiver_baud() else byte ^ 0x55)
