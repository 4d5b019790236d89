"""Turns presses and releases into taps and holds. Each key has its own timer.

A hold is timed only up to a moment by which every release is known to have been delivered, so
a slow pass of the loop cannot turn a tap into a hold. The pass that sees a press is the hold's
first millisecond.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.core import elapsed

_NO_HOLD = const(-1)  # In place of a press time: the hold was of no use.
_BOUNCE_MS = const(500)
_WAY_OUT_MS = const(4000)


class Gestures:
    def __init__(self, hold_ms: int) -> None:
        self._hold_ms = hold_ms
        self._pressed_at: dict[int, int] = {}  # Keys whose release would be a tap.
        self.down_since: dict[int, int] = {}  # Every key that was pressed in this game.
        self._alone = self._bouncing = -1
        self._bounced_at = 0

    def forget(self, all_keys: bool) -> None:
        """Keys that are down do nothing until pressed again, except to be the way out."""
        self._pressed_at.clear()
        self._bouncing = -1
        if all_keys:
            self.down_since.clear()
            self._alone = -1

    def press(self, slot: int, now: int) -> None:
        down = self.down_since
        down.pop(slot, None)
        self._alone = slot
        for other in down:
            # A key that seems to have been down for longer may have lost its release on the link.
            if elapsed(now, down[other]) < _WAY_OUT_MS:
                self._alone = -1
        down[slot] = now
        if slot != self._bouncing or elapsed(now, self._bounced_at) >= _BOUNCE_MS:
            self._pressed_at[slot] = now

    def release(self, slot: int) -> bool:
        """Return whether it was a tap."""
        if self.down_since.pop(slot, None) is not None:
            self._alone = -1
        return self._pressed_at.pop(slot, None) is not None

    def ignore_a_bounce(self, slot: int, now: int) -> None:
        self._bouncing = slot
        self._bounced_at = now

    def next_hold(self, proved: int) -> int:
        """A key that has just been down long enough, or -1. Its release is still a tap."""
        pressed_at = self._pressed_at
        for slot in pressed_at:
            since = pressed_at[slot]
            if since != _NO_HOLD and elapsed(proved, since) + 1 >= self._hold_ms:
                pressed_at[slot] = _NO_HOLD
                return slot
        return -1

    def use_up(self, slot: int) -> None:
        """Its hold has done something, so its release does nothing."""
        del self._pressed_at[slot]

    def is_the_way_out(self, proved: int) -> bool:
        """Whether one key alone has been held for long enough to leave the game."""
        return self._alone >= 0 and elapsed(proved, self.down_since[self._alone]) >= _WAY_OUT_MS - 1
