"""Time is whole milliseconds, on a clock that first wraps 65 s after boot."""

from __future__ import annotations

from micropython import const

_TICKS_MASK = const((1 << 29) - 1)
SLOW_PASS_MS = const(10)  # After a longer pass, it is unsure when a key moved.


def elapsed(now: int, since: int) -> int:
    """Milliseconds from `since` to a later `now`. It is right for up to six days."""
    return (now - since) & _TICKS_MASK
