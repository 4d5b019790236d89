from kmk_mines_desktop.sim.chip import Pin
from kmk_mines_desktop.sim.peripheral import Peripheral


class _Bus(Peripheral):
    _locked = False

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    def _require_lock(self) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")


class SPI(_Bus):
    def __init__(self, clock: Pin, MOSI: Pin | None = None, MISO: Pin | None = None) -> None:
        super().__init__(clock, MOSI, MISO)
        self._clock_pin = clock.name

    def configure(self, **settings: int) -> None:
        self._require_lock()

    def write(self, buffer: bytes, *, start: int = 0, end: int | None = None) -> None:
        self._require_lock()
        if listener := self._chip.spi_listeners.get(self._clock_pin):
            listener(bytes(buffer[start:end]))


class I2C(_Bus):
    def __init__(self, scl: Pin, sda: Pin, *, frequency: int = 100_000, timeout: int = 255) -> None:
        super().__init__(scl, sda)

    def probe(self, address: int) -> bool:
        return address in self._chip.i2c_devices

    def scan(self) -> list[int]:
        self._require_lock()
        return sorted(self._chip.i2c_devices)

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None:
        self._require_lock()
        if listener := self._chip.i2c_devices.get(address):
            listener(bytes(buffer[start:end]))

    def readfrom_into(
        self, address: int, buffer: bytearray, *, start: int = 0, end: int | None = None
    ) -> None:
        """Any device answers with zeros, which for a trackball or a sensor means no news."""
        self._require_lock()
        self._chip.has_read_a_stranger = True
        for at in range(len(buffer))[start:end]:
            buffer[at] = 0

    def writeto_then_readfrom(
        self, address: int, out_buffer: bytes, in_buffer: bytearray, **ends: int
    ) -> None:
        self.readfrom_into(
            address, in_buffer, start=ends.get("in_start", 0), end=ends.get("in_end")
        )


class UART(Peripheral):
    """Every UART is taken to be the split link."""

    _FIFO_BYTES = 32

    def __init__(
        self,
        tx: Pin | None = None,
        rx: Pin | None = None,
        *,
        baudrate: int = 9600,
        timeout: float = 1,
        receiver_buffer_size: int = 64,
    ) -> None:
        super().__init__(tx, rx)
        self.baudrate = baudrate
        self.timeout = timeout
        self._tx = tx
        self._capacity = receiver_buffer_size
        self._received = bytearray()
        if rx:
            self._chip.wire_in.listen(self._receive, lambda: self.baudrate, rx.name)
        if tx:
            self._chip.wire_out.is_held = True

    def deinit(self) -> None:
        super().deinit()
        if self._tx:
            self._chip.wire_out.is_held = False

    @property
    def in_waiting(self) -> int:
        return len(self._received)

    def write(self, buffer: bytes) -> int:
        if not self._tx:
            raise ValueError("No TX pin")
        wire, now_us = self._chip.wire_out, self._chip.now_us
        sent_us = wire.send(bytes(buffer), now_us, self.baudrate, self._tx.name)
        self._chip.block_until(sent_us - self._FIFO_BYTES * 10_000_000 // self.baudrate)
        return len(buffer)

    def read(self, count: int) -> bytes | None:
        if len(self._received) < count:
            self._chip.block_until(self._chip.now_us + int(self.timeout * 1_000_000))
        data, self._received = bytes(self._received[:count]), self._received[count:]
        return data or None

    def readinto(self, buffer: bytearray) -> int | None:
        data = self.read(len(buffer)) or b""
        buffer[: len(data)] = data
        return len(data) or None

    def _receive(self, byte: int) -> None:
        if len(self._received) < self._capacity:
            self._received.append(byte)
