"""State machines that send and receive bytes, as KMK's do."""

from kmk_mines_desktop.sim.blame import removed
from kmk_mines_desktop.sim.chip import Hang, Pin
from kmk_mines_desktop.sim.peripheral import Peripheral

CYCLES_PER_BIT = 8
_FIFO_BYTES = 8
_FIRST_WITH_BACKGROUND_READ = (9, 2, 1)


class Transmitter(Peripheral):
    def __init__(self, pin: Pin, frequency: int) -> None:
        super().__init__(pin)
        self.frequency = frequency
        self._pin = pin.name
        self._chip.wire_out.is_held = True

    def deinit(self) -> None:
        super().deinit()
        self._chip.wire_out.is_held = False

    def write(self, buffer: bytes) -> None:
        self._chip.block_until(self._send(buffer))

    def background_write(self, once: bytes) -> None:
        self._send(once)

    def _send(self, buffer: bytes) -> int:
        baud = self.frequency // CYCLES_PER_BIT
        return self._chip.wire_out.send(bytes(buffer), self._chip.now_us, baud, self._pin)


class Receiver(Peripheral):
    def __init__(self, pin: Pin, frequency: int) -> None:
        super().__init__(pin)
        self.frequency = frequency
        self._fifo = bytearray()
        self._ring: memoryview | None = None
        self._ring_at = 0
        self._has_come_round = self.rxstall = False
        self._chip.wire_in.listen(self._receive, self._baud, pin.name)

    @property
    def in_waiting(self) -> int:
        return len(self._fifo)

    def readinto(self, buffer: bytearray) -> None:
        if len(self._fifo) < len(buffer):
            raise Hang("it waits for bytes on the link")
        buffer[:], self._fifo = self._fifo[: len(buffer)], self._fifo[len(buffer) :]

    def clear_rxfifo(self) -> None:
        self._fifo.clear()
        self.rxstall = False

    def background_read(self, *, loop: memoryview) -> None:
        version = self._chip.drive.version
        if version < _FIRST_WITH_BACKGROUND_READ:
            raise removed("StateMachine", "background_read", version[0])
        if self._ring is not None and not self._has_come_round:
            raise Hang("a second background_read waits until the first one's buffer is full")
        self._ring, self._ring_at, self._has_come_round = loop, 0, False
        waiting, self._fifo = self._fifo, bytearray()
        for byte in waiting:
            self._receive(byte)

    def stop_background_read(self) -> None:
        self._ring = None

    def _baud(self) -> int:
        return self.frequency // CYCLES_PER_BIT

    def _receive(self, byte: int) -> None:
        if self._ring is not None:
            # The byte is at the top of a 32-bit word, so a narrower ring gets only zeros.
            self._ring[self._ring_at] = byte << 24 if self._ring.itemsize == 4 else 0
            self._ring_at = (self._ring_at + 1) % len(self._ring)
            self._has_come_round |= not self._ring_at
        elif len(self._fifo) < _FIFO_BYTES:
            self._fifo.append(byte)
        else:
            self.rxstall = True
