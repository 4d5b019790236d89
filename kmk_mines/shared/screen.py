"""A screen takes gestures and the time, and paints a frame. It knows no hardware."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Snapshot

# What a screen wants. It gets it once `step` has no more work.
STAY = const(0)
LEAVE = const(1)  # From a game to the menu, or from the menu to the chosen game.
AGAIN = const(2)  # To be made anew from its snapshot.
PLAY = const(3)  # To the chosen game, which is today's board while there is a seed.


class Screen:
    """Override what the game needs. Keys are slots, and the session takes Hide and Menu."""

    wants = STAY

    def resume(self, now: int, was_hidden: bool) -> None:
        """It is about to show, on a blank page."""

    def pause(self, now: int) -> None:
        """It no longer shows."""

    def press(self, slot: int, now: int) -> None:
        """Only what follows tells a tap from a hold."""

    def name(self, slot: int) -> bytes:
        """Three faces for the caption, if this key is a tab or an item. A long press reads it."""
        return b""

    def release(self, slot: int) -> None:
        """The key is up, whatever its press was."""

    def hold(self, slot: int) -> bool:
        """A key has been down for the hold time. Return False if its release is still a tap."""
        return False

    def tap(self, slot: int, now: int) -> None:
        """A key has been pressed and let go."""

    def is_won(self) -> bool:
        """Whether New is Next, after which a tap of it is a slip for a moment."""
        return False

    def take_back(self) -> None:
        """The key that is down was the way out. Undo what holding it has done."""

    def step(self, now: int) -> bool:
        """Do at most one slice of work, and return whether there was any."""
        return False

    def is_busy(self) -> bool:
        """Whether the next step is a long one, which should not share a pass with a key event."""
        return True

    def snapshot(self) -> Snapshot:
        """All that must outlast its code, as plain data. It is made from that the next time."""
        return None
