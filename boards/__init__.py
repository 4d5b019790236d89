"""Pins and construction of the keyboards that this project ships a keymap for."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Keyboard

NAMES = ("split72", "split42", "corne")


def build_keyboard() -> Keyboard:
    """The keyboard that MINES_BOARD names, with its default keymap."""
    from boards.choices import choice

    name = choice("MINES_BOARD", NAMES) or NAMES[0]
    __import__("boards." + name)
    keyboard = sys.modules["boards." + name].build()
    keyboard.name = keyboard.mines_board = name
    # RAM is short, and the code that built the keyboard has done its work.
    for module in list(sys.modules):
        package, _, child = module.partition(".")
        if package == "layouts" or package == "boards" and child:
            del sys.modules[module]
            globals().pop(child, None)
    return keyboard
