"""State machines. A UART is recognised by its pins; any other program is interpreted."""

from collections.abc import Sequence
from typing import Any

from kmk_mines_desktop.sim.chip import Pin, running
from kmk_mines_desktop.sim.parts.one_wire import Answerer, Caller
from kmk_mines_desktop.sim.parts.pio_uart import Receiver, Transmitter
from kmk_mines_desktop.sim.parts.wire import BLUETOOTH_PIN
from kmk_mines_desktop.sim.peripheral import Peripheral

_STATE_MACHINES = 8


def StateMachine(program: Sequence[int], frequency: int, **options: Any) -> Peripheral:
    machines: list[Peripheral] = running().state_machines
    machines[:] = [machine for machine in machines if machine.holds_pins]
    if len(machines) == _STATE_MACHINES:
        raise RuntimeError("All state machines in use")
    machines.append(_recognise(program, frequency, **options))
    return machines[-1]


def _recognise(
    program: Sequence[int],
    frequency: int,
    *,
    first_in_pin: Pin | None = None,
    first_out_pin: Pin | None = None,
    first_sideset_pin: Pin | None = None,
    sideset_pin_count: int = 1,
    **options: Any,
) -> Peripheral:
    if first_in_pin and first_in_pin == first_out_pin:
        if first_in_pin.name == BLUETOOTH_PIN:
            raise ValueError("Bluetooth has no wire")
        return (Caller if "jmp_pin" in options else Answerer)(first_in_pin, frequency, program)
    if first_in_pin:
        return Receiver(first_in_pin, frequency)
    if not first_out_pin or not first_sideset_pin:
        raise ValueError("the state machine has no pins")
    if first_out_pin == first_sideset_pin:
        return Transmitter(first_out_pin, frequency)
    if options != {"auto_pull": True, "pull_threshold": 8, "out_shift_right": False}:
        raise NotImplementedError("the simulator runs only byte-wise PIO programs, top bit first")
    first = int(first_sideset_pin.name.removeprefix("GP"))
    side_pins = [Pin(f"GP{first + index}") for index in range(sideset_pin_count)]
    return _Interpreter(program, first_out_pin, side_pins)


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
