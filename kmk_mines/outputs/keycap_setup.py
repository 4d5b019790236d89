"""Wakes one half's keycap displays. The files in `boards/` call it."""

from __future__ import annotations

import time
from array import array

import rp2pio
from micropython import const

from kmk_mines.outputs.keycap_bus import KeycapBus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import SPI
    from digitalio import DigitalInOut
    from microcontroller import Pin

_SPI_HZ = const(10_000_000)
_RESET_SECONDS = 0.001

# Each write is a count, then that many bits plus one. Side-set bit 0 is clock, bit 1 is latch.
# It takes 52 us, against 1,860 us through digitalio.
_SHIFT_PROGRAM = (
    0x6028,  # out x, 8       side 0
    0x6001,  # out pins, 1    side 0
    0x0841,  # jmp x-- 1      side 1
    0xB042,  # nop            side 2
)
_SHIFT_HZ = const(8_000_000)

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


def open_keycaps(
    spi: SPI,
    data_mode: DigitalInOut,
    reset: DigitalInOut,
    registers: rp2pio.StateMachine,
    outputs: bytes,
) -> KeycapBus:
    """`outputs[n]` is the shift-register output of this half's key number n, or 255 for none."""
    if not spi.try_lock():
        raise RuntimeError("the keycaps' SPI bus is in use")
    spi.configure(baudrate=_SPI_HZ, polarity=1, phase=1)
    data_mode.switch_to_output(True)
    reset.switch_to_output(False)
    time.sleep(_RESET_SECONDS)
    reset.value = True
    time.sleep(_RESET_SECONDS)
    bus = KeycapBus(spi, data_mode, reset, registers, outputs)
    bus.select_all()
    bus.light(0)
    bus.command(_SETUP)
    bus.rewind()
    return bus
