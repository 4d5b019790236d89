"""State machines. A UART is recognised by its pins; any other program is interpreted."""

from collections.abc import Sequence
from typing import Any

from kmk_mines_desktop.sim.blame import removed
from kmk_mines_desktop.sim.chip import Hang, Pin
from kmk_mines_desktop.sim.peripheral import Peripheral

_FIFO_BYTES = 8
_CYCLES_PER_BIT = 8
_FIRST_WITH_BACKGROUND_READ = (9, 2, 1)


def StateMachine(
    program: Sequence[int],
    frequency: int,
    *,
    first_in_pin: Pin | None = None,
    first_out_pin: Pin | None = None,
    first_sideset_pin: Pin | None = None,
    sideset_pin_count: int = 1,
    **options: Any,
) -> Peripheral:
    if first_in_pin:
        return _Receiver(first_in_pin, frequency)
    if not first_out_pin or not first_sideset_pin:
        raise ValueError("the state machine has no pins")
    if first_out_pin == first_sideset_pin:
        return _Transmitter(first_out_pin, frequency)
    if options != {"auto_pull": True, "pull_threshold": 8, "out_shift_right": False}:
        raise NotImplementedError("the simulator runs only byte-wise PIO programs, top bit first")
    first = int(first_sideset_pin.name.removeprefix("GP"))
    side_pins = [Pin(f"GP{first + index}") for index in range(sideset_pin_count)]
    return _Interpreter(program, first_out_pin, side_pins)


class _Transmitter(Peripheral):
    def __init__(self, pin: Pin, frequency: int) -> None:
        super().__init__(pin)
        self.frequency = frequency
        self._pin = pin.name

    def write(self, buffer: bytes) -> None:
        self._chip.block_until(self._send(buffer))

    def background_write(self, once: bytes) -> None:
        self._send(once)

    def _send(self, buffer: bytes) -> int:
        baud = self.frequency // _CYCLES_PER_BIT
        return self._chip.wire_out.send(bytes(buffer), self._chip.now_us, baud, self._pin)


class _Receiver(Peripheral):
    def __init__(self, pin: Pin, frequency: int) -> None:
        super().__init__(pin)
        self.frequency = frequency
        self._fifo = bytearray()
        self._ring: memoryview | None = None
        self._ring_at = 0
        self._has_come_round = self.rxstall = False
        self._chip.wire_in.listen(
            self._receive, lambda: self.frequency // _CYCLES_PER_BIT, pin.name
        )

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


class _Interpreter(Peripheral):
    """Runs `out x`, `out pins, 1`, `jmp x--` and `nop`, with side-set, until the data runs out."""

    def __init__(self, program: Sequence[int], out_pin: Pin, side_pins: list[Pin]) -> None:
        super().__init__(out_pin, *side_pins)
        self._out_pin = out_pin.name
        self._program = [
            (word >> 13, word >> 5 & 7, word & 31, _side_levels(word, side_pins))
            for word in program
        ]
        self._counter = self._x = 0

    def write(self, buffer: bytes) -> None:
        bits = "".join(f"{byte:08b}" for byte in buffer)
        set_level = self._chip.set_level
        while True:
            opcode, target, operand, side_levels = self._program[self._counter]
            for pin, level in side_levels:
                set_level(pin, level)
            following = (self._counter + 1) % len(self._program)
            match opcode, target, operand:
                case 3, _, _ if not bits:
                    return
                case 3, 0, 1:  # out pins, 1
                    set_level(self._out_pin, bits[0] == "1")
                    bits = bits[1:]
                case 3, 1, _:  # out x
                    self._x, bits = int(bits[:operand], 2), bits[operand:]
                case 0, 2, _:  # jmp x--
                    following = operand if self._x else following
                    self._x = (self._x - 1) & 0xFFFFFFFF
                case 5, 2, 2:  # nop
                    pass
                case _:
                    raise NotImplementedError("the simulator does not know this PIO instruction")
            self._counter = following


def _side_levels(word: int, pins: list[Pin]) -> list[tuple[str, bool]]:
    side = word >> (13 - len(pins))
    return [(pin.name, bool(side >> index & 1)) for index, pin in enumerate(pins)]
