"""The time of `kmk-mines setup`: no key types, and the computer sets the LEDs. It needs no grid."""

from __future__ import annotations

from binascii import crc32

from micropython import const
from supervisor import ticks_ms

from kmk_mines.resident.clock import elapsed
from kmk_mines.resident.modes import KEY
from kmk_mines.shared.gestures import Gestures
from kmk_mines.shared.led_loan import borrow_leds
from kmk_mines.shared.lesson_terms import COLOURS, MOST_LEDS, TELLING_FILES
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

_REPEAT_MS = const(20)
_SILENCE_MS = const(1200)
_FAR_SILENCE_MS = const(400)
_UNTOUCHED_MS = const(2 * 60_000)
_MOST_EVENTS = const(64)
_CHUNK_BYTES = const(256)


class Lesson:
    def __init__(self, loop: Loop) -> None:
        self.untold: list[int] = []  # Each is a slot, or ~slot for its release.
        self._loop = loop
        self._gestures = Gestures(0)
        self._loan = _borrow_the_leds(loop)
        self.led_count = min(self._loan.count, MOST_LEDS) if self._loan else 0
        self.drive_checksum = _checksum_of_the_drive() if loop.place.has_usb else 0
        self._far: Outbox | None = None
        if loop.link and loop.place.two_way and loop.place.has_usb:
            self._far = open_outbox(loop.link, loop.place)
        # As in the link's registers: a byte has the colours of two LEDs, the first one's lowest.
        size = (self.led_count + 1) // 2
        self._wanted, self._far_wanted, self._sent = [bytearray(size) for _ in range(3)]
        self._lit: bytearray | None = None
        self._turn = 0
        close_the_gate(loop.gate)
        self._heard_at = self._touched_at = self._sent_at = loop.now = ticks_ms()

    def light(self, near: bytes, far: bytes) -> None:
        """A digit for each LED's colour. The lesson ends unless this is repeated."""
        _pack(near, self._wanted)
        _pack(far, self._far_wanted)
        self._heard_at = self._loop.now

    def step(self, event: Event | None) -> bool:
        place, now = self._loop.place, self._loop.now
        if event and place.has_usb and event.key_number in place.key_numbers:
            self._take(place.key_numbers.index(event.key_number), event.pressed, now)
        elif self._is_left(now):
            self.end()
        elif self._loan and self._lit != self._wanted:
            self._show(self._loan)
        elif self._far and self._has_to_send(now) and self._far.capacity(now):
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
            register, value = registers[at], registers[at + 1]
            if register == GREETING and value == LESSON:
                self._heard_at = now
            elif register < len(self._wanted):
                self._wanted[register] = value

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

    def _show(self, loan: LedLoan) -> None:
        self._lit = lit = self._wanted[:]
        loan.take(until_a_key=False)
        for led in range(self.led_count):
            colour = COLOURS[lit[led // 2] >> led % 2 * 3 & 7]
            if colour:
                loan.set(led, _dimmed(colour, loan.limit))
        loan.show()

    def _has_to_send(self, now: int) -> bool:
        return elapsed(now, self._sent_at) >= _REPEAT_MS or self._sent != self._far_wanted

    def _send(self, far: Outbox, now: int) -> None:
        """On time, the greeting and each register in turn, which heals a loss. Between, changes."""
        wanted, register = self._far_wanted, 0
        if elapsed(now, self._sent_at) >= _REPEAT_MS:
            self._turn, self._sent_at = self._turn + 1, now
            register = GREETING if self._turn % 2 or not wanted else self._turn // 2 % len(wanted)
        else:
            while wanted[register] == self._sent[register]:
                register += 1
        if register == GREETING:
            far.put(GREETING, LESSON)
        else:
            self._sent[register] = wanted[register]
            far.put(register, wanted[register])
        far.flush()


def _pack(digits: bytes, pairs: bytearray) -> None:
    digits += b"0" * (2 * len(pairs) - len(digits))
    for at in range(len(pairs)):
        pairs[at] = digits[2 * at] & 7 | (digits[2 * at + 1] & 7) << 3


def _dimmed(colour: int, limit: int) -> int:
    """A dim part never rounds to dark."""
    return sum([((colour >> shift & 255) * limit + 254) // 255 << shift for shift in (0, 8, 16)])


def _checksum_of_the_drive() -> int:
    checksum = 0
    for name in TELLING_FILES:
        try:
            with open("/" + name, "rb") as file:
                chunk = file.read(_CHUNK_BYTES)
                while chunk:
                    checksum = crc32(chunk, checksum)
                    chunk = file.read(_CHUNK_BYTES)
        except OSError:  # No drive has them all.
            pass
    return checksum


def _borrow_the_leds(loop: Loop) -> LedLoan | None:
    chain = find_chain(loop.gate.keyboard, loop.guard.arguments)
    try:
        return None if chain is None else borrow_leds(loop.gate, chain)
    except (ImportError, ValueError):  # The pin is busy, and the rows can still be taught.
        return None
