"""The driver for one half's 72 x 40 keycap displays.

The SSD1306 controllers share one SPI bus. Each chip select is an output of a chain of 74HC595
shift registers, low to select, so any set of displays can take the same bytes at once.
"""

from __future__ import annotations

import time
from array import array

import rp2pio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import SPI
    from digitalio import DigitalInOut
    from microcontroller import Pin

NO_DISPLAY = 255

_SPI_HZ = 10_000_000
_RESET_SECONDS = 0.001

# Each write is a count, then that many bits plus one. Side-set bit 0 is clock, bit 1 is latch.
# It takes 52 us, against 1,860 us through digitalio.
_SHIFT_PROGRAM = (
    0x6028,  # out x, 8       side 0
    0x6001,  # out pins, 1    side 0
    0x0841,  # jmp x-- 1      side 1
    0xB042,  # nop            side 2
)
_SHIFT_HZ = 8_000_000

_PANEL_OFF = b"\xae"
_PANEL_ON = 0xAF
_CONTRAST = 0x81
_WINDOW = b"\x21\x1c\x63\x22\x00\x04"  # The glass shows RAM columns 28-99 and pages 0-4.
_SETUP = (
    b"\xd5\x80"  # default oscillator, undivided
    b"\xd3\x00\x40"  # no vertical offset; start at line 0
    b"\xa4\xa6"  # show RAM, not inverted
    b"\x8d\x95"  # charge pump on, 9 V
    b"\x20\x01"  # vertical addressing: pictures are column by column
    b"\xa1\xc8"  # columns and rows reversed: upright in the keycap
    b"\xd9\x22\xdb\x20"  # pre-charge 2 + 2 clocks; VCOMH 0.77 x VCC
    b"\xa8\x27\xda\x12"  # 40 rows; alternating COM pins
    b"\xad\x30"  # internal current reference, high
)


def shift_registers(data: Pin, clock: Pin) -> rp2pio.StateMachine:
    """A state machine that loads the chain. The latch is the pin after `clock`."""
    return rp2pio.StateMachine(
        array("H", _SHIFT_PROGRAM),
        frequency=_SHIFT_HZ,
        first_out_pin=data,
        first_sideset_pin=clock,
        sideset_pin_count=2,
        auto_pull=True,
        pull_threshold=8,
        out_shift_right=False,
    )


class KeycapBus:
    """`outputs[n]` is the shift-register output of this half's key number n, or NO_DISPLAY."""

    def __init__(
        self,
        spi: SPI,
        data_mode: DigitalInOut,
        reset: DigitalInOut,
        registers: rp2pio.StateMachine,
        outputs: bytes,
    ) -> None:
        self._outputs = outputs
        self.write_pixels = spi.write
        self._data_mode = data_mode
        self._reset = reset  # Kept, since it also clears the registers and must stay high.
        self._registers = registers
        self._chips = chips = max([n for n in outputs if n != NO_DISPLAY]) // 8 + 1
        self._nobody = bytes((chips * 8 - 1,)) + b"\xff" * chips
        self._everybody = self._nobody[:1] + bytes(chips)
        self._picked = bytearray(self._nobody)
        self._light = bytearray((_CONTRAST, 0, _PANEL_ON))
        if not spi.try_lock():
            raise RuntimeError("the keycaps' SPI bus is in use")
        spi.configure(baudrate=_SPI_HZ, polarity=1, phase=1)
        data_mode.switch_to_output(True)
        reset.switch_to_output(False)
        time.sleep(_RESET_SECONDS)
        reset.value = True
        time.sleep(_RESET_SECONDS)
        self.select_all()
        self._command(_PANEL_OFF + _SETUP)
        self.rewind()

    def output_of(self, number: int) -> int:
        """The shift-register output of one of this half's key numbers, or -1."""
        known = 0 <= number < len(self._outputs) and self._outputs[number] != NO_DISPLAY
        return self._outputs[number] if known else -1

    def pick(self, output: int) -> None:
        """Add a display to the next `select`."""
        self._picked[self._chips - (output >> 3)] &= ~(1 << (output & 7))

    def select(self) -> None:
        self._registers.write(self._picked)
        self._picked[:] = self._nobody

    def select_all(self) -> None:
        self._registers.write(self._everybody)

    def rewind(self) -> None:
        """A whole picture leaves the address where it began, so this only heals a glitch."""
        self._command(_WINDOW)

    def light(self, level: int) -> None:
        """Set the selected displays to a level from 1 to 50, or with 0 switch them off."""
        self._light[1] = max(level - 1, 0)
        self._command(self._light if level else _PANEL_OFF)

    def _command(self, command: bytes | bytearray) -> None:
        self._data_mode.value = False
        self.write_pixels(command)
        self._data_mode.value = True
