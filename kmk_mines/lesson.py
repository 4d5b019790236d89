"""The time of `kmk-mines setup`: no key types, and one LED is lit on request. It needs no grid."""

from __future__ import annotations

from micropython import const
from supervisor import ticks_ms

from kmk_mines.resident.clock import elapsed
from kmk_mines.resident.modes import KEY
from kmk_mines.shared.gestures import Gestures
from kmk_mines.shared.led_loan import borrow_leds
from kmk_mines.shared.lights import find_chain
from kmk_mines.shared.pacer import open_outbox
from kmk_mines.shared.registers import GREETING, LESSON
from kmk_mines.shared.seal import close_the_gate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from keypad import Event

    from kmk_mines.protocols import Outbox
    from kmk_mines.resident.loop import Loop
    from kmk_mines.shared.led_loan import LedLoan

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
    def __init__(self, loop: Loop) -> None:
        self.untold: list[int] = []  # Each is a slot, or ~slot for its release.
        self._loop = loop
        self._gestures = Gestures(0)
        self._loan = _borrow_the_leds(loop)
        self.led_count = self._loan.count if self._loan else 0
        self._far: Outbox | None = None
        if loop.link and loop.place.two_way and loop.place.has_usb:
            self._far = open_outbox(loop.link, loop.place)
        self._wanted = self._far_wanted = -1
        self._lit = -2
        self._low_bits = self._turn = 0
        close_the_gate(loop.gate)
        self._heard_at = self._touched_at = self._sent_at = loop.now = ticks_ms()

    def light(self, led: int, far_led: int) -> None:
        """-1 is none. The lesson ends unless this is repeated."""
        self._wanted, self._far_wanted = led, far_led
        self._heard_at = self._loop.now

    def step(self, event: Event | None) -> bool:
        place, now = self._loop.place, self._loop.now
        if event and place.has_usb and event.key_number in place.key_numbers:
            self._take(place.key_numbers.index(event.key_number), event.pressed, now)
        elif self._is_left(now):
            self.end()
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

    def end(self) -> None:
        loop = self._loop
        loop.lesson = None
        loop.gate.open()
        loop.modes.fire(KEY, loop.now)
        if self._loan:
            self._loan.give_back()

    def listen(self, registers: bytearray, now: int) -> None:
        for at in () if self._loop.place.has_usb else range(0, len(registers), 2):
            value = registers[at + 1]
            if registers[at] != GREETING or value < _LOW_BITS:
                continue
            self._heard_at = now
            if value < _HIGH_BITS:
                self._low_bits = value & 15
            elif value == _DARK:
                self._wanted = -1
            elif value != LESSON:
                self._wanted = (value & 7) << 4 | self._low_bits

    def _take(self, slot: int, pressed: bool, now: int) -> None:
        self._touched_at = now
        if pressed:
            self._gestures.press(slot, now, now)
        else:
            self._gestures.release(slot, now, now)
        if len(self.untold) < _MOST_EVENTS:
            self.untold.append(slot if pressed else ~slot)

    def _is_left(self, now: int) -> bool:
        if not self._loop.place.has_usb:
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


def _borrow_the_leds(loop: Loop) -> LedLoan | None:
    chain = find_chain(loop.gate.keyboard, loop.guard.arguments)
    try:
        return None if chain is None else borrow_leds(loop.gate, chain)
    except (ImportError, ValueError):  # The pin is busy, and the rows can still be taught.
        return None
