"""Finds a display that the keymap drives itself. CircuitPython keeps no list of them."""

from __future__ import annotations

import sys

import __main__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Keyboard


def search(keyboard: Keyboard) -> Any:
    """Among the variables of the owner's files, and of the keyboard and its parts."""
    owners = [__main__, keyboard] + list(keyboard.extensions) + list(keyboard.modules)
    owners += [sys.modules[name] for name in sys.modules if not name.startswith("kmk")]
    for owner in owners:
        for name in getattr(owner, "__dict__", None) or dir(owner):  # Version 8's modules lack it.
            value = getattr(owner, name, None)
            # By its class, since `KC` answers to any name.
            if hasattr(type(value), "root_group") and hasattr(type(value), "refresh"):
                return value
    return None
