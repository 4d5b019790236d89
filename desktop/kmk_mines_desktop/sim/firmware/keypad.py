"""Scanners. A switch becomes an event at once: the 20 ms scan is not modelled."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from kmk_mines_desktop.sim.chip import Pin, running
from kmk_mines_desktop.sim.peripheral import Peripheral


@dataclass(unsafe_hash=True)
class Event:
    key_number: int = 0
    pressed: bool = True
    timestamp: int = field(default_factory=lambda: running().ticks_ms(), compare=False)

    def __post_init__(self) -> None:
        self.pressed = bool(self.pressed)

    @property
    def released(self) -> bool:
        return not self.pressed


class EventQueue(deque[Event]):
    def get(self) -> Event | None:
        return self.popleft() if self else None

    def get_into(self, event: Event) -> bool:
        if first := self.get():
            event.key_number, event.pressed = first.key_number, first.pressed
            event.timestamp = first.timestamp
        return first is not None


class _Scanner(Peripheral):
    def __init__(self, key_count: int, *pins: Pin) -> None:
        super().__init__(*pins)
        self.key_count = key_count
        self.pins_by_number: list[tuple[str, ...]] = [(pin.name,) for pin in pins]
        self.events = EventQueue()

    def reset(self) -> None:
        """Events come from the switches as they move, so there is no state to forget."""


class KeyMatrix(_Scanner):
    def __init__(
        self,
        row_pins: Sequence[Pin],
        column_pins: Sequence[Pin],
        columns_to_anodes: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
        **timing: float,
    ) -> None:
        super().__init__(len(row_pins) * len(column_pins), *row_pins, *column_pins)
        self._numbers = {
            (column.name, row.name) if columns_to_anodes else (row.name, column.name): number
            for number, (row, column) in enumerate((r, c) for r in row_pins for c in column_pins)
        }
        self.width = len(column_pins)
        self.pins_by_number = [
            (row.name, column.name) for row in row_pins for column in column_pins
        ]
        self._chip.matrices.append(self)

    def number_between(self, anode: str, cathode: str) -> int | None:
        """The key number of the switch whose diode joins these two pins, if it can be seen."""
        return self._numbers.get((anode, cathode))


class Keys(_Scanner):
    def __init__(self, pins: Sequence[Pin], **options: object) -> None:
        super().__init__(len(pins), *pins)


class ShiftRegisterKeys(_Scanner):
    def __init__(self, *, key_count: int | Sequence[int], **wiring: object) -> None:
        super().__init__(key_count if isinstance(key_count, int) else sum(key_count))
