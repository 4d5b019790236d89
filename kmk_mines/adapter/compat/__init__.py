"""Every difference between the versions of KMK, from February 2023 on.

This file has those that matter in a game. Until June 2024 a key has a `code` whatever it does.
Until January 2025 mouse movement waits in `keyboard.axes`, and not among the pressed keys.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Key, Keyboard

_FIRST_INTERNAL_CODE = const(1000)


def is_plain(key: Key) -> bool:
    """Whether it does nothing but appear in a report."""
    code = getattr(key, "code", None)
    return code is not None and code < _FIRST_INTERNAL_CODE


def holds_only_modifiers(keyboard: Keyboard) -> bool:
    """Whether Hyper might be down."""
    for key in keyboard.keys_pressed:
        if not type(key).__name__.startswith("Modifie"):  # ModifierKey or ModifiedKey.
            return False
    return bool(keyboard.keys_pressed)


def set_debug(enabled: bool | None) -> bool | None:
    """Return what it was. KMK's own setter would print a line."""
    from kmk import utils

    was, utils._debug_enabled = getattr(utils, "_debug_enabled", None), enabled
    return was


def forget_keys(keyboard: Keyboard) -> None:
    """Empty all that reports are made from. Macros and mouse keys write straight into it."""
    for keys in (keyboard.keys_pressed, getattr(keyboard, "axes", None)):
        if keys:
            for key in keys:
                if hasattr(key, "delta"):
                    key.delta = 0
            keys.clear()
