"""One direction of the split link: bytes take time, and a full receiver loses them."""

from collections import deque
from collections.abc import Callable

BLUETOOTH_PIN = "BLE"  # A wireless link runs as one wire on this pin.
_BITS_PER_BYTE = 10


class Fight(BaseException):
    """Two pins drive one wire to different levels. It must pass every `except Exception`."""


class Wire:
    def __init__(self) -> None:
        self.fault: Callable[[bytes], bytes] | None = None  # Changes what is sent.
        self.bytes_sent = self.free_at_us = 0
        self.pins: list[str] | None = None  # Those that the cable joins straight, if known.
        self.in_flight: deque[tuple[int, int, int]] = deque()  # Arrival, baud rate, byte.
        # These matter where one wire carries both directions.
        self.is_held = False  # Whether the sender drives it high between bytes.
        self.rise_us = 6.0  # With only the pull-ups to raise it.
        self.answerer: Callable[[int], bool] | None = None  # Sees each byte first, and may keep it.
        self.answer = 0  # The levels that the sender heard after its last byte.
        self._receiver_pin = self._sender_pin = ""
        self._receiver: Callable[[int], None] | None = None
        self._receiver_baud: Callable[[], int] = int

    def cut(self) -> None:
        self.fault = lambda data: b""

    def listen(
        self, receiver: Callable[[int], None] | None, baud: Callable[[], int] = int, pin: str = ""
    ) -> None:
        self._receiver, self._receiver_baud, self._receiver_pin = receiver, baud, pin
        self.answerer = None

    def is_driven(self, now_us: int) -> bool:
        return self.is_held or now_us < self.free_at_us

    def send(self, data: bytes, now_us: int, baud: int, pin: str = "") -> int:
        """Return the time at which the last byte has left."""
        self._sender_pin = pin or self._receiver_pin
        self.bytes_sent += len(data)
        byte_us = _BITS_PER_BYTE * 1_000_000 // baud
        start = max(now_us, self.free_at_us)
        for index, byte in enumerate(self.fault(data) if self.fault else data, 1):
            if not (self.answerer and self._is_understood(baud) and self.answerer(byte)):
                self.in_flight.append((start + index * byte_us, baud, byte))
        self.free_at_us = start + len(data) * byte_us
        return self.free_at_us

    def deliver(self, now_us: int) -> None:
        while self.in_flight and self.in_flight[0][0] <= now_us:
            _, baud, byte = self.in_flight.popleft()
            if self._receiver and self._is_joined():
                self._receiver(byte if baud == self._receiver_baud() else byte ^ 0x55)

    def _is_understood(self, baud: int) -> bool:
        return self._is_joined() and baud == self._receiver_baud()

    def _is_joined(self) -> bool:
        return self.pins is None or self._sender_pin == self._receiver_pin in self.pins
