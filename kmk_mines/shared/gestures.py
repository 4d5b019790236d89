"""Turns presses and releases into taps and holds. Each key has its own timer.

A slow pass can hide when a key moved, so each event comes with the earliest and the latest time at
which it can have happened. A hold is timed only up to a moment by which every release is known
to have been delivered. The pass that sees a press is the hold's first millisecond.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.clock import elapsed

# What a press was, by its length.
IGNORED = const(0)
TAP = const(1)
HOLD = const(2)  # Which a slow pass hid until the release.
UNSURE = const(3)

SLIP_MS = const(400)
_READING_MS = const(800)
_WAY_OUT_MS = const(4000)


def is_a_slip_after(change: int, press: int) -> bool:
    """Whether a press came just after a change, or even before it, as a late event can."""
    return elapsed(press, change) < SLIP_MS or elapsed(change, press) < _WAY_OUT_MS


class Gestures:
    def __init__(self, hold_ms: int) -> None:
        self.hold_ms = hold_ms
        self.down_since: dict[int, int] = {}  # Every key that was pressed in this game.
        self._earliest: dict[int, int] = {}  # Keys whose release will mean something.
        self._may_be_holds: list[int] = []
        self._alone = self._ignored = -1
        self._ignored_at = 0

    def forget(self) -> None:
        """Keys that are down do nothing until pressed again, except to be the way out."""
        self._earliest.clear()
        self._may_be_holds.clear()

    def press(self, slot: int, earliest: int, latest: int) -> bool:
        """Return False if it is a slip."""
        down = self.down_since
        down.pop(slot, None)
        self._alone = slot
        for other in down:
            # A key that seems to have been down for longer may have lost its release on the link.
            if elapsed(latest, down[other]) < _WAY_OUT_MS:
                self._alone = -1
        down[slot] = latest
        self.use_up(slot)
        if slot == self._ignored and is_a_slip_after(self._ignored_at, earliest):
            return False
        self._earliest[slot] = earliest
        self._may_be_holds.append(slot)
        return True

    def release(self, slot: int, earliest: int, latest: int, is_read: bool = False) -> int:
        """`is_read` for a key that has no hold, and does nothing after a long press."""
        began, may_be_a_hold = self._earliest.get(slot), slot in self._may_be_holds
        seen_down = self.down_since.pop(slot, None)
        self.use_up(slot)
        if seen_down is not None:
            self._alone = -1
        if began is None or seen_down is None:
            return IGNORED
        # A press that was dated a little late can seem to come after its own release.
        longest = 0 if elapsed(began, latest) < _WAY_OUT_MS else elapsed(latest, began)
        if is_read:
            return TAP if longest < _READING_MS else IGNORED
        if longest < self.hold_ms or not may_be_a_hold:
            return TAP
        shortest = elapsed(latest, seen_down) - elapsed(latest, earliest)
        return HOLD if shortest >= self.hold_ms else UNSURE

    def ignore(self, slot: int, now: int) -> None:
        """That key has changed what it means, so another press straight away is a slip."""
        self._ignored, self._ignored_at = slot, now

    def next_hold(self, proved: int) -> int:
        """A key that has just been down long enough, or -1. Its release is still a tap."""
        for slot in self._may_be_holds:
            if elapsed(proved, self.down_since[slot]) + 1 >= self.hold_ms:
                self._may_be_holds.remove(slot)
                return slot
        return -1

    def use_up(self, slot: int) -> None:
        """Its release does nothing."""
        self._earliest.pop(slot, None)
        if slot in self._may_be_holds:
            self._may_be_holds.remove(slot)

    def is_the_way_out(self, proved: int) -> bool:
        """Whether one key alone has been held for long enough to leave the game."""
        return self._alone >= 0 and elapsed(proved, self.down_since[self._alone]) >= _WAY_OUT_MS - 1
