"""Pins and construction of the keyboards that this project ships a keymap for."""

from __future__ import annotations

import sys

from kmk_mines import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Keyboard

NAMES = ("split72", "split42", "corne")


def build_keyboard() -> Keyboard:
    """The keyboard that MINES_BOARD names, with its default keymap."""
    module = "boards." + settings.read("board", NAMES, NAMES[0])
    __import__(module)
    return sys.modules[module].Keyboard()
