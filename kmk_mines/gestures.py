"""Turns presses and releases into taps and holds. Each key has its own timer."""

from __future__ import annotations

from micropython import const

from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NO_HOLD = const(-1)  # In place of a press time: the screen had no use for the hold.


class Gestures:
    def __init__(self, hold_ms: int) -> None:
        self.screen: Any = None
        self._hold_ms = hold_ms
        self._pressed_at: dict[int, int] = {}  # Keys whose release would be a tap.

    def forget(self) -> None:
        """Keys that are down now do nothing until they are pressed again."""
        self._pressed_at.clear()

    def press(self, slot: int, now: int) -> None:
        self._pressed_at[slot] = now
        self.screen.press(slot, now)

    def release(self, slot: int, now: int) -> None:
        if self._pressed_at.pop(slot, None) is not None:
            self.screen.tap(slot, now)

    def check_holds(self, now: int) -> bool:
        """Call only with a time up to which every release has been delivered. Did one end?"""
        for slot in self._pressed_at:
            since = self._pressed_at[slot]
            # The pass that saw the press is the first millisecond of the hold.
            if since != _NO_HOLD and elapsed(now, since) + 1 >= self._hold_ms:
                if self.screen.hold(slot):
                    del self._pressed_at[slot]
                else:
                    self._pressed_at[slot] = _NO_HOLD
                return True
        return False
