"""On a half that cannot be told about the game, a key that resets the chip needs a long hold.

That half runs the keymap on its own keys even in a game, and any of them may be a cell.
"""

from __future__ import annotations

from kmk.keys import KC
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Key, Keyboard

RESET_KEYS = ("RESET", "RELOAD", "BOOTLOADER")
RESET_HOLD_MS = const(2000)


def slow_down_resets() -> None:
    for name in RESET_KEYS:
        key = KC.get(name)
        if key:
            _SlowKey(key)


class _SlowKey:
    """It takes the place of the key's own methods, which macros call too."""

    def __init__(self, key: Key) -> None:
        self._moves = 0
        self._act = key.on_press
        key.on_press, key.on_release = self._press, self._release

    def _press(self, keyboard: Keyboard, *context: object) -> None:
        moves = self._moves = self._moves + 1
        keyboard.set_timeout(RESET_HOLD_MS, lambda: moves == self._moves and self._act(keyboard))

    def _release(self, keyboard: Keyboard, *context: object) -> None:
        self._moves += 1
