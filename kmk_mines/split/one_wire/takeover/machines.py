"""The two state machines that share the wire.

Keys go at KMK's speed, with the wire driven both high and low. An answer only pulls it low, and
the two pull-ups raise it: 40 kOhm at worst, so a high level takes 0.93 RC. The earliest sample is
half a bit after an edge, 13 microseconds at 38,400 baud, which allows 350 pF of cable.
"""

from __future__ import annotations

from array import array

from micropython import const
from rp2pio import StateMachine

from kmk_mines.split.one_wire.signals import INVITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

KEY_BAUDS = (9600, 19_200, 38_400, 57_600, 115_200)
_ANSWER_BAUD = const(38_400)
_LEAST_CYCLES = const(8)  # In a bit, at either speed.


def _clock(key_baud: int) -> tuple[int, int, int]:
    """Return the frequency, and the cycles in a key's bit and in an answer's."""
    hertz = _LEAST_CYCLES * max(key_baud, _ANSWER_BAUD)
    return hertz, hertz // key_baud, hertz // _ANSWER_BAUD


def _lasting(cycles: int, instruction: int) -> int:
    return instruction | cycles - 1 << 8


def open_the_caller(pin: Pin, key_baud: int) -> tuple[StateMachine, array[int]]:
    """It takes a byte, a bit that says to listen next, and a bit that says to hold the wire high.

    Keep the program too: CircuitPython tells programs apart by their address.
    """
    hertz, key_bit, answer_bit = _clock(key_baud)
    glance = answer_bit // 4
    # fmt: off
    program = array("H", (
        0x80A0,                                 #  0  pull
        _lasting(key_bit // 4, 0xE081),         #  1  set pindirs, 1
        0xE027,                                 #  2  set x, 7
        _lasting(key_bit, 0xE000),              #  3  set pins, 0       the start bit
        _lasting(key_bit - 1, 0x6001),          #  4  out pins, 1
        0x0044,                                 #  5  jmp x--, 4
        _lasting(key_bit - 2, 0xE001),          #  6  set pins, 1       the stop bit
        0x6021,                                 #  7  out x, 1
        0x0036,                                 #  8  jmp !x, 22
        0xE080,                                 #  9  set pindirs, 0    let go
        0xE053,                                 # 10  set y, 19
        0xE03F,                                 # 11  set x, 31
        0x00CE,                                 # 12  jmp pin, 14       look for a start bit
        0x0010,                                 # 13  jmp 16
        _lasting(glance - 1, 0x004C),           # 14  jmp x--, 12
        0xE020,                                 # 15  set x, 0
        _lasting(answer_bit // 2 - 2, 0xA042),  # 16  nop
        _lasting(answer_bit - 1, 0x4001),       # 17  in pins, 1
        0x0091,                                 # 18  jmp y--, 17
        _lasting(glance, 0x0053),               # 19  jmp x--, 19       wait out the unused looks
        0x406C,                                 # 20  in null, 12
        0x8000,                                 # 21  push noblock
        _lasting(answer_bit, 0x6081),           # 22  out pindirs, 1
    ))
    # fmt: on
    machine = StateMachine(
        program,
        hertz,
        first_out_pin=pin,
        initial_out_pin_state=1,
        initial_out_pin_direction=0,
        first_set_pin=pin,
        initial_set_pin_state=1,
        initial_set_pin_direction=0,
        first_in_pin=pin,
        pull_in_pin_up=1,
        jmp_pin=pin,
        wait_for_txstall=False,
    )
    return machine, program


def open_the_answerer(pin: Pin, key_baud: int) -> tuple[StateMachine, array[int]]:
    """It receives as KMK's does, but for INVITE. In a word that it takes, a 1 pulls the wire."""
    hertz, key_bit, answer_bit = _clock(key_baud)
    # fmt: off
    program = array("H", (
        0x20A0,                                 #  0  wait 1 pin 0
        _lasting(key_bit // 2, 0x2020),         #  1  wait 0 pin 0
        0xE027,                                 #  2  set x, 7
        _lasting(key_bit - 2, 0xA042),          #  3  nop
        0x4001,                                 #  4  in pins, 1
        0x0043,                                 #  5  jmp x--, 3
        0xA026,                                 #  6  mov x, isr
        0x00AF,                                 #  7  jmp x != y, 15
        _lasting(key_bit, 0xE020),              #  8  set x, 0          silence, if no word waits
        _lasting(key_bit // 2, 0x8080),         #  9  pull noblock
        _lasting(answer_bit, 0xA0C3),           # 10  mov isr, null     the caller has let go
        0xE039,                                 # 11  set x, 25         deaf until it takes hold
        _lasting(answer_bit - 1, 0x6081),       # 12  out pindirs, 1
        0x004C,                                 # 13  jmp x--, 12
        0x0000,                                 # 14  jmp 0
        0x8000,                                 # 15  push noblock
    ))
    invite_into_y = array("H", (
        0xE020 | INVITE & 15, 0x4024,           # set x; in x, 4
        0xE020 | INVITE >> 4, 0x4024,           # set x; in x, 4
        0xA046, 0xA0C3,                         # mov y, isr; mov isr, null
    ))
    # fmt: on
    machine = StateMachine(
        program,
        hertz,
        init=invite_into_y,
        first_out_pin=pin,
        initial_out_pin_direction=0,
        first_in_pin=pin,
        pull_in_pin_up=1,
    )
    return machine, program
