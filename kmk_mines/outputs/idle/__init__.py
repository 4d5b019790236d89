"""What the idle styles share. Each half draws its own keys, by its own clock."""

from micropython import const

FADE_MS = const(3000)
STEP_MS = const(300)

_BLINK = b"\1\3\4\5\4\3\1"
_SWELL = b"\1\2\3\4\5\6\7\7\7\6\5\4\3\2\1"
BREATH = _BLINK + bytes(10) + _SWELL + bytes(18)  # A level from 0 to 7 for each step.
PHASE_PER_SLOT = const(19)  # Far from a whole breath along a row, and down a column of 12 or 14.


def scatter(first: int, second: int) -> int:
    """A byte that looks random. The real random source is left to the dealer."""
    mixed = (first * 97 + second * 61 + 13) & 0x3FFF
    return (mixed * mixed + mixed * 151) >> 5 & 255
