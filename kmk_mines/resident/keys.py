"""What KMK's keys are, in every version from February 2023 on.

Until June 2024 a key has a `code` whatever it does, carries its modifiers itself, and keeps its
arguments in `meta`.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from kmk_mines.protocols import Key

# Modifier bits, with the right hand folded onto the left.
SHIFT = const(2)
ALT_OR_GUI = const(12)
HYPER = const(15)
OTHER_KEYS = const(16)

_FIRST_INTERNAL_CODE = const(1000)


def is_plain(key: Key) -> bool:
    """Whether it does nothing but appear in a report."""
    code = getattr(key, "code", None)
    return code is not None and code < _FIRST_INTERNAL_CODE


def argument(key: Key, name: str) -> Any:
    """Such as a layer key's `layer` or a hold-tap's `tap`, or None."""
    return getattr(getattr(key, "meta", key), name, None)


def split_modifiers(key: Key) -> tuple[int, int]:
    """Its modifier bits, and its usage: 0 if it has none, and -1 if it does something else."""
    bits = usage = 0
    for part in (key.modifier, key.key) if hasattr(key, "modifier") else (key,):
        for carried in getattr(part, "has_modifiers", None) or ():
            bits |= carried
        if type(part).__name__ == "ModifierKey":
            bits |= max(part.code, 0)  # Nested modifiers once had the code -1.
        elif part:
            usage = part.code if is_plain(part) else -1
    return (bits | bits >> 4) & HYPER, usage


def report_bits(keys: Iterable[Key]) -> int:
    """The modifier bits of a report, and OTHER_KEYS if it has any. Mouse movement is left out."""
    bits = 0
    for key in keys:
        if not hasattr(key, "delta"):
            modifiers, usage = split_modifiers(key)
            bits |= modifiers | (OTHER_KEYS if usage else 0)
    return bits
