"""The other half's end of one wire: it sends KMK's keys, and fetches answers between them.

A pass starts one turn, and only on a free wire, so a key waits for one turn at most. Only for a
game's new picture does it take a few in a row.
"""

from __future__ import annotations

from micropython import const
from supervisor import ticks_ms

from kmk_mines.resident.clock import elapsed
from kmk_mines.shared.registers import FIRST_HEADER, OURS
from kmk_mines.split.one_wire.signals import (
    BAD_LINE,
    CHECK_TOTAL,
    INVITE,
    LOST_MS,
    OFFER,
    OFFER_MS,
    PRESENT,
    SILENCE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Keyboard, Outbox, Split
    from kmk_mines.resident.guard import Guard

_THEN_LISTEN = const(1 << 8)
_THEN_HOLD = const(1 << 9)

_TURNS_FOR_A_PICTURE = const(3)
_INVITE_MS = const(20)
_BRISK_MS = const(50)  # For this long after a register, every pass invites.
_BYTE_MS = const(3)
# Plain KMK skips an offer, but resets the board if 60 bytes wait. So offers run out, and after
# that a key brings two more, once a minute.
_OFFERS = const(16)
_PERIODS_IN_A_MINUTE = const(150)
_EXCUSES = const(4)
_BAD_PERIODS = const(4)


class Caller:
    def __init__(self, split: Split, guard: Guard, is_right: bool) -> None:
        self.inbox = bytearray(16)
        self.inbox_used = 0
        self.outbox: Outbox | None = self
        self._split = split
        self._guard = guard
        self._machine: Any = None
        self._turn = memoryview(bytearray(2)).cast("H")
        self._answer = memoryview(bytearray(4)).cast("I")
        self._is_linked = self._may_invite = self._has_sent_a_key = False
        self._awaited = self._faces_in_a_row = 0
        self._message = self._repeats = self._greeting = self._excuse = 0
        self._damage = self._bad_periods = 0  # Damage is bad answers less good ones.
        self._offers = _OFFERS  # Below 0, it counts the periods since the last one.
        self._sent_at = self._period_at = self._answered_at = self._register_at = ticks_ms()
        # Until USB is set up, both halves may take themselves for this one. They speak in turn.
        self._pause_ms = OFFER_MS + OFFER_MS // 2 * is_right
        self._earlier_hook, split.after_hid_send = split.after_hid_send, self._after_hid_send

    def take_the_wire(self, machine: Any, program: object) -> None:
        self._machine, self._program = machine, program
        self._split._uart = self

    def give_up(self, excuse: int) -> None:
        self._excuse, self._offers = excuse, _EXCUSES
        self._is_linked = False

    def write(self, part_of_a_key: bytes) -> None:
        """For KMK."""
        for byte in part_of_a_key:
            self._send(byte)
        self._has_sent_a_key = True

    def capacity(self, now: int) -> int:
        return 1

    def put(self, register: int, value: int) -> None:
        """This half sends only its greeting, and the latest waits for the link."""
        self._greeting = OURS | value

    def flush(self) -> bool:
        return True

    def _after_hid_send(self, keyboard: Keyboard) -> None:
        self._earlier_hook(keyboard)
        try:
            self._step(ticks_ms())
        except Exception as error:
            self._split.after_hid_send = self._earlier_hook
            self._guard.trip(error)

    def _step(self, now: int) -> None:
        while self._awaited:
            if not self._machine.in_waiting:
                return
            self._awaited -= 1
            self._machine.readinto(self._answer)
            self._hear(self._answer[0], now)
        if self._has_sent_a_key:  # The next pass may have another.
            self._has_sent_a_key = False
            if self._offers <= -_PERIODS_IN_A_MINUTE and not self._excuse:
                self._offers = 2
        elif elapsed(now, self._sent_at) >= self._pause_ms:
            self._sent_at = now
            self._pause_ms = self._take_a_turn(now)

    def _take_a_turn(self, now: int) -> int:
        """Return how long to pause."""
        if not self._repeats and elapsed(now, self._period_at) >= OFFER_MS:
            self._begin_a_period(now)
        elif not self._repeats and self._greeting and self._is_linked:
            self._message, self._greeting = self._greeting, 0
            self._repeats = 2
        if self._repeats:
            self._repeats -= 1
            self._send(self._message)
            return _BYTE_MS if self._repeats or self._is_linked else _INVITE_MS
        if self._is_linked or self._may_invite:
            self._may_invite = False
            self._awaited = _TURNS_FOR_A_PICTURE if self._faces_in_a_row > 1 else 1
            for _ in range(self._awaited):
                self._send(INVITE | _THEN_LISTEN)
        return 0 if self._is_linked and elapsed(now, self._register_at) < _BRISK_MS else _INVITE_MS

    def _begin_a_period(self, now: int) -> None:
        if self._damage:
            self._bad_periods = self._bad_periods + 1 if self._damage > 0 else 0
        if self._bad_periods == _BAD_PERIODS and not self._excuse:
            self.give_up(BAD_LINE)
        self._period_at, self._damage = now, 0
        self._is_linked = self._is_linked and elapsed(now, self._answered_at) < LOST_MS
        self._offers = _OFFERS if self._is_linked else max(self._offers - 1, -_PERIODS_IN_A_MINUTE)
        if self._offers >= 0:
            self._message, self._repeats = self._excuse or OFFER, 2
            self._may_invite = not self._excuse

    def _hear(self, levels: int, now: int) -> None:
        register, value = levels >> 1 & 63, levels >> 7 & 63
        self._faces_in_a_row = self._faces_in_a_row + 1 if register < FIRST_HEADER else 0
        if levels == SILENCE:
            return
        is_a_register = not levels & 1 and register + value + (levels >> 13) == CHECK_TOTAL
        if not is_a_register and levels != PRESENT:
            self._damage += 1
            return
        self._damage -= 1
        self._is_linked, self._answered_at = True, now
        if is_a_register and self.inbox_used < len(self.inbox):
            self.inbox[self.inbox_used] = register
            self.inbox[self.inbox_used + 1] = value
            self.inbox_used += 2
            self._register_at = now
            self._pause_ms = self._guard.rest = 0

    def _send(self, turn: int) -> None:
        if not self._machine:
            self._split._uart.write(bytes((turn,)))
            return
        # A wire that is held high shrugs off noise, but only once the other end is known to listen.
        self._turn[0] = turn | _THEN_HOLD if self._is_linked or self._excuse else turn
        self._machine.write(self._turn)
