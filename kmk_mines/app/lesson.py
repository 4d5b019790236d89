"""A role for the time of `kmk-mines setup`: no key types, and one LED is lit on request.

It takes the place of whatever role the half had, so it needs no grid, and gives that back.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.core import elapsed
from kmk_mines.core.modes import KEY
from kmk_mines.mirror import GREETING, LESSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.app.runner import Runner
    from kmk_mines.core.gestures import Gestures
    from kmk_mines.protocols import Lights, Outbox

# Values of the greeting's register. An LED's number goes in two parts, the low bits first.
_LOW_BITS = const(32)
_HIGH_BITS = const(48)
_DARK = const(62)

_REPEAT_MS = const(20)
_SILENCE_MS = const(1200)
_FAR_SILENCE_MS = const(400)
_UNTOUCHED_MS = const(2 * 60_000)
_MOST_EVENTS = const(64)
_WHITE = const(0x010101)


class Lesson:
    def __init__(
        self,
        runner: Runner,
        gate: Gate,
        gestures: Gestures,
        loan: Lights | None,
        far: Outbox | None,
    ) -> None:
        self.is_over = False
        self.untold: list[int] = []  # Each is a slot, or ~slot for its release.
        self.led_count = loan.count if loan else 0
        self._runner = runner
        self._gate = gate
        self._gestures = gestures
        self._loan = loan
        self._far = far
        self._wanted = self._far_wanted = -1
        self._lit = -2
        self._low_bits = self._turn = 0
        self._heard_at = self._touched_at = self._sent_at = gate.clock()
        self._earlier, runner.role = runner.role, self
        gate.seal.close()

    def light(self, led: int, far_led: int, now: int) -> None:
        """-1 is none. The lesson ends unless this is repeated."""
        self._wanted, self._far_wanted = led, far_led
        self._heard_at = now

    def step(self, now: int) -> bool:
        now = self._gate.clock()  # The first pass has also loaded this file.
        place, event = self._runner.place, self._gate.take_event()
        self._listen(now)
        if event and place.has_usb and event.key_number in place.key_numbers:
            self._take(place.key_numbers.index(event.key_number), event.pressed, now)
        elif self._is_left(now):
            self.end(now)
        elif self._loan and self._lit != self._wanted:
            self._lit, loan = self._wanted, self._loan
            loan.take(until_a_key=False)
            if self._lit >= 0:
                loan.set(self._lit, loan.limit // 2 * _WHITE)
            loan.show()
        elif self._far and elapsed(now, self._sent_at) >= _REPEAT_MS and self._far.capacity(now):
            self._send(self._far, now)
        else:
            return False
        return True

    def is_lively(self) -> bool:
        return True

    def retire(self, now: int) -> None:
        self.end(now)
        self._earlier.retire(now)

    def close(self) -> None:
        self.end(self._gate.clock())
        self._earlier.close()

    def end(self, now: int) -> None:
        if not self.is_over:
            self.is_over = True
            self._runner.role = self._earlier
            self._runner.modes.fire(KEY, now)
            self._gate.open()
            if self._loan:
                self._loan.give_back()

    def _take(self, slot: int, pressed: bool, now: int) -> None:
        self._touched_at = now
        if pressed:
            self._gestures.press(slot, now, now)
        else:
            self._gestures.release(slot, now, now)
        if len(self.untold) < _MOST_EVENTS:
            self.untold.append(slot if pressed else ~slot)

    def _is_left(self, now: int) -> bool:
        if not self._runner.place.has_usb:
            return elapsed(now, self._heard_at) > _FAR_SILENCE_MS
        is_silent = elapsed(now, self._heard_at) > _SILENCE_MS
        is_untouched = elapsed(now, self._touched_at) > _UNTOUCHED_MS
        return is_silent or is_untouched or self._gestures.is_the_way_out(now)

    def _send(self, far: Outbox, now: int) -> None:
        led = self._far_wanted
        turns = (
            (LESSON, _DARK) if led < 0 else (LESSON, _LOW_BITS | led & 15, _HIGH_BITS | led >> 4)
        )
        self._turn, self._sent_at = self._turn + 1, now
        far.put(GREETING, turns[self._turn % len(turns)])
        far.flush()

    def _listen(self, now: int) -> None:
        link = self._runner.link
        if not link or self._runner.place.has_usb:
            return
        for at in range(0, link.inbox_used, 2):
            value = link.inbox[at + 1]
            if link.inbox[at] != GREETING or value < _LOW_BITS:
                continue
            self._heard_at = now
            if value < _HIGH_BITS:
                self._low_bits = value & 15
            elif value == _DARK:
                self._wanted = -1
            elif value != LESSON:
                self._wanted = (value & 7) << 4 | self._low_bits
        link.inbox_used = 0
