"""Time is whole milliseconds on a clock that wraps, first about 65 s after boot."""

from micropython import const

TICKS_MASK = const((1 << 29) - 1)
USUAL_IDLE_SECONDS = const(120)
MOST_IDLE_SECONDS = const(86_400)  # Well within what the clock can tell apart.


def elapsed(now: int, since: int) -> int:
    """Milliseconds from `since` to a later `now`; right for up to six days."""
    return (now - since) & TICKS_MASK
