"""The two state machines of a wire that goes both ways, a byte at a time.

Only the emulator runs their programs. Here, as there, they take their turns however long their
chips stall, a slow rise spoils an answer, and two pins that drive against each other raise `Fight`.
"""

from collections import deque
from collections.abc import Sequence

from kmk_mines.split.one_wire.signals import INVITE, SILENCE
from kmk_mines_desktop.sim.chip import Hang, Pin
from kmk_mines_desktop.sim.parts.pio_uart import Receiver
from kmk_mines_desktop.sim.parts.wire import Fight
from kmk_mines_desktop.sim.peripheral import Peripheral

_ANSWER_BIT_US = 26
_ANSWER_LEVELS = 20
_WINDOW_US = 30 * _ANSWER_BIT_US
_FIFO_WORDS = 4
_THEN_LISTEN, _THEN_HOLD = 1 << 8, 1 << 9


def _cycles(instruction: int) -> int:
    return (instruction >> 8 & 31) + 1


class Caller(Peripheral):
    def __init__(self, pin: Pin, frequency: int, program: Sequence[int]) -> None:
        super().__init__(pin)
        self._pin = pin.name
        self._baud = frequency // _cycles(program[3])  # Which sends the start bit.
        self._heard: deque[tuple[int, int]] = deque()  # When the window ends, and the levels.

    @property
    def in_waiting(self) -> int:
        return sum(at_us <= self._chip.now_us for at_us, _ in self._heard)

    def readinto(self, buffer: memoryview) -> None:
        if not self._heard:
            raise Hang("it waits for an answer on the link")
        at_us, buffer[0] = self._heard.popleft()
        self._chip.block_until(at_us)

    def write(self, buffer: memoryview) -> None:
        """It returns once the byte has begun."""
        [turn], chip = buffer, self._chip
        wire = chip.wire_out
        if chip.wire_in.is_driven(chip.now_us):
            raise Fight(f"both halves drive {self._pin}")
        chip.block_until(wire.free_at_us)
        wire.is_held, wire.answer = not turn & _THEN_LISTEN, SILENCE
        wire.send(bytes([turn & 0xFF]), chip.now_us, self._baud, self._pin)
        if turn & _THEN_LISTEN:
            wire.free_at_us += _WINDOW_US
            self._heard.append((wire.free_at_us, wire.answer))
        wire.is_held = bool(turn & _THEN_HOLD)


class Answerer(Receiver):
    def __init__(self, pin: Pin, frequency: int, program: Sequence[int]) -> None:
        super().__init__(pin, frequency)
        self._bit_cycles = 2 * _cycles(program[1])  # Which waits for the middle of the start bit.
        self._words: deque[int] = deque()
        self._chip.wire_in.answerer = self._answer

    @property
    def writing(self) -> bool:
        return len(self._words) > _FIFO_WORDS

    def background_write(self, once: memoryview) -> None:
        if self.writing:
            raise Hang("its last answers have yet to be fetched")
        self._words.extend(once)

    def _baud(self) -> int:
        return self.frequency // self._bit_cycles

    def _answer(self, byte: int) -> bool:
        if byte == INVITE and self._words:
            if self._chip.wire_in.is_held:
                raise Fight("the USB half pulls the wire while the other half drives it")
            self._chip.wire_in.answer = self._as_heard(self._words.popleft() ^ SILENCE)
        return byte == INVITE

    def _as_heard(self, levels: int) -> int:
        wire = self._chip.wire_out
        late_bits = int(self._chip.wire_in.rise_us / _ANSWER_BIT_US + 0.5)
        for _ in range(late_bits):
            levels &= levels << 1
        sent = levels.to_bytes(3, "little")
        wire.bytes_sent += len(sent)
        heard = wire.fault(sent) if wire.fault else sent
        return int.from_bytes(heard.ljust(3, b"\xff"), "little") % (1 << _ANSWER_LEVELS)
