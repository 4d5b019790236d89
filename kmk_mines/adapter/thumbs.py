"""Notices Hide's key and New's key held together from idle, and keeps both from KMK meanwhile.

Presses that come to nothing go back to KMK in order, so the computer misses none.
"""

from __future__ import annotations

from keypad import Event
from micropython import const

from kmk_mines.core import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate

_TOGETHER_MS = const(77)  # So that a key alone has reached the computer within 80 ms.


class Thumbs:
    def __init__(self, gate: Gate, key_numbers: tuple[int, ...], hold_ms: int) -> None:
        self.hold_ms = hold_ms
        self.pressed_at = 0
        self._presses = [Event(number, True) for number in key_numbers]
        self._gate = gate

    def keeps(self, number: int, pressed: bool) -> bool:
        """Whether this event is part of the start, and now waits in the gate."""
        withheld = self._gate.withheld
        for press in self._presses:
            if pressed and number == press.key_number and press not in withheld:
                self.pressed_at = self._gate.clock()
                withheld.append(press)
                return True
        return False

    def is_complete(self, now: int) -> bool:
        count = len(self._gate.withheld)
        # The pass that saw the press is the first millisecond of the hold.
        held_ms = elapsed(now, self.pressed_at) + 1
        if count == 1 and held_ms > _TOGETHER_MS:
            self._gate.give_back()
        return count == 2 and held_ms >= self.hold_ms
