"""What every layer shares. Nothing in this folder knows of KMK or of hardware."""

from __future__ import annotations

from micropython import const

_TICKS_MASK = const((1 << 29) - 1)


class SetupError(Exception):
    """The keymap lacks something. The arguments are a Note, whose words say what to do."""


def elapsed(now: int, since: int) -> int:
    """Milliseconds from `since` to a later `now`, on a clock that first wraps 65 s after boot.

    It is right for up to six days.
    """
    return (now - since) & _TICKS_MASK
