"""Builds the keyboard that settings.toml names."""

from __future__ import annotations

import sys

from boards.choices import choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Keyboard

NAMES = ("split72", "split42", "corne")


def build() -> Keyboard:
    name = choice("MINES_BOARD", NAMES) or NAMES[0]
    __import__("boards." + name)
    keyboard = sys.modules["boards." + name].build()
    keyboard.name = keyboard.mines_board = name
    # RAM is short, and the code that built the keyboard, this file too, has done its work.
    for module in list(sys.modules):
        package, _, child = module.partition(".")
        if package == "boards" and child:
            delattr(sys.modules[package], child)
        if package == "layouts" or package == "boards" and child:
            del sys.modules[module]
    return keyboard
