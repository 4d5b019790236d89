"""Time is whole milliseconds on a clock that wraps, first about 65 s after boot."""

TICKS_MASK = (1 << 29) - 1


def elapsed(now: int, since: int) -> int:
    """Milliseconds from `since` to a later `now`; right for up to six days."""
    return (now - since) & TICKS_MASK
