"""The driver for one half's 72 x 40 keycap displays.

The SSD1306 controllers share one SPI bus. Each chip select is an output of a chain of 74HC595
shift registers, low to select, so any set of displays can take the same bytes at once.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import SPI
    from digitalio import DigitalInOut
    from rp2pio import StateMachine

NO_DISPLAY = const(255)

_PANEL_OFF = b"\xae"
_PANEL_ON = const(0xAF)
_CONTRAST = const(0x81)
_WINDOW = b"\x21\x1c\x63\x22\x00\x04"  # The glass shows RAM columns 28-99 and pages 0-4.


class KeycapBus:
    def __init__(
        self,
        spi: SPI,
        data_mode: DigitalInOut,
        reset: DigitalInOut,
        registers: StateMachine,
        outputs: bytes,
    ) -> None:
        self.outputs = outputs
        self.write_pixels = spi.write
        self._data_mode = data_mode
        self._reset = reset  # Kept, since it also clears the registers and must stay high.
        self._chips = chips = max([n for n in outputs if n != NO_DISPLAY]) // 8 + 1
        self._nobody = bytes((chips * 8 - 1,)) + b"\xff" * chips
        self._everybody = self._nobody[:1] + bytes(chips)
        self._picked = bytearray(self._nobody)
        self._shift = registers.write
        self._light = bytearray((_CONTRAST, 0, _PANEL_ON))

    def pick(self, output: int) -> None:
        """Add a display to the next `select`."""
        self._picked[self._chips - (output >> 3)] &= ~(1 << (output & 7))

    def select(self) -> None:
        self._shift(self._picked)
        self._picked[:] = self._nobody

    def select_one(self, output: int) -> None:
        picked, at = self._picked, self._chips - (output >> 3)
        picked[at] = 255 ^ 1 << (output & 7)
        self._shift(picked)
        picked[at] = 255

    def select_all(self) -> None:
        self._shift(self._everybody)

    def rewind(self) -> None:
        """A whole picture leaves the address where it began, so this only heals a glitch."""
        self.command(_WINDOW)

    def light(self, level: int) -> None:
        """Set the selected displays to a level from 1 to 50, or with 0 switch them off."""
        self._light[1] = max(level - 1, 0)
        self.command(self._light if level else _PANEL_OFF)

    def command(self, command: bytes | bytearray) -> None:
        self._data_mode.value = False
        self.write_pixels(command)
        self._data_mode.value = True
