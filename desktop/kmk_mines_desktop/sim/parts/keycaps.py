"""One half's keycap displays: a shared SPI bus, and a chain of 74HC595s for the chip selects."""

from collections.abc import Callable
from dataclasses import dataclass

from kmk_mines_desktop.sim.parts.ssd1306 import Ssd1306

_WIDTH = 72
_FIRST_COLUMN = 28


@dataclass(frozen=True)
class KeycapWiring:
    clock: str
    data_mode: str
    reset: str  # Also clears the shift registers.
    registers: int
    shift_data: str
    shift_clock: str
    latch: str


class KeycapChain:
    """Give each pin's levels to `listeners[pin]`, and the bus's bytes to `take_spi`."""

    def __init__(self, wiring: KeycapWiring) -> None:
        self.displays = [Ssd1306(_WIDTH, _FIRST_COLUMN) for _ in range(wiring.registers * 8)]
        self.writes = 0  # Of pixels, however many displays took each.
        self.listeners: dict[str, Callable[[bool], None]] = {
            wiring.data_mode: self._on_data_mode,
            wiring.reset: self._on_reset,
            wiring.shift_data: self._on_shift_data,
            wiring.shift_clock: self._on_shift_clock,
            wiring.latch: self._on_latch,
        }
        self._mask = (1 << len(self.displays)) - 1
        self._selected: list[Ssd1306] = []
        self._shifted = 0
        self._bit = self._is_pixels = False
        self._in_reset = True

    def take_spi(self, data: bytes) -> None:
        if self._in_reset:
            return
        self.writes += self._is_pixels
        for display in self._selected:
            (display.write_pixels if self._is_pixels else display.write_commands)(data)

    def _on_data_mode(self, level: bool) -> None:
        self._is_pixels = level

    def _on_reset(self, level: bool) -> None:
        self._in_reset = not level
        if self._in_reset:
            self._shifted = 0
            for display in self.displays:
                display.reset()

    def _on_shift_data(self, level: bool) -> None:
        self._bit = level

    def _on_shift_clock(self, level: bool) -> None:
        if level and not self._in_reset:
            self._shifted = (self._shifted << 1 | self._bit) & self._mask

    def _on_latch(self, level: bool) -> None:
        if level:
            outputs = enumerate(self.displays)
            self._selected = [display for n, display in outputs if not self._shifted >> n & 1]
