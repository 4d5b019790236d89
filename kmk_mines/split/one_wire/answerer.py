"""The USB half's end of one wire: it receives keys as ever, and queues answers for its machine."""

from __future__ import annotations

from micropython import const
from supervisor import ticks_ms

from kmk_mines.resident.clock import elapsed
from kmk_mines.shared.registers import GREETING, OURS
from kmk_mines.split.link.link import SMALL_RING, Link
from kmk_mines.split.link.ring import Ring
from kmk_mines.split.one_wire.signals import (
    BAD_LINE,
    CHECK_TOTAL,
    LOST_MS,
    NO_MACHINE,
    OFFER,
    PRESENT,
    SILENCE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Split
    from kmk_mines.resident.guard import Guard

_BATCH = const(8)
_EXCUSES = {
    BAD_LINE: "answers arrive damaged. Try a shorter cable",
    NO_MACHINE: "the other half has no free state machine",
}


class Answerer(Link):
    def __init__(self, split: Split, guard: Guard, program: object, unread: bytearray) -> None:
        self.outbox = self
        self._machine = split._uart.rx_pio
        self._program = program
        self._answers = memoryview(bytearray(4 * _BATCH)).cast("I")
        self._first_answer = self._answers[:1]
        self._for_an_offer = PRESENT ^ SILENCE
        self._used = self._heard_once = self._offered_at = 0
        self._has_written = False
        ring = Ring(self._machine, SMALL_RING)
        try:
            super().__init__(split, guard, ring)
        except Exception:
            ring.close()
            raise
        self._parse(unread, len(unread))

    def capacity(self, now: int) -> int:
        """With nobody to fetch them, registers are dropped, as on a wire that is cut."""
        return 0 if self._is_linked(now) and self._machine.writing else _BATCH

    def put(self, register: int, value: int) -> None:
        levels = (register | value << 6 | CHECK_TOTAL - register - value << 12) << 1
        self._answers[self._used] = levels ^ SILENCE
        self._used += 1

    def flush(self) -> bool:
        used, self._used = self._used, 0
        if used and self._is_linked(ticks_ms()) and not self._machine.writing:
            self._machine.background_write(self._answers[:used])
        elif used:  # The other half may be waiting for a first word, to load its code.
            self._for_an_offer = self._answers[used - 1]
        return used > 0

    def _is_linked(self, now: int) -> bool:
        return self._has_written and elapsed(now, self._offered_at) < LOST_MS

    def _parse(self, received: bytearray, count: int) -> None:
        super()._parse(received, count)
        for at in range(count):
            byte = received[at]
            if byte >= OURS and byte != self._heard_once:
                self._heard_once = byte
            elif byte >= OURS:
                self._heard_once = 0
                self._hear(byte)

    def _hear(self, message: int) -> None:
        if message == OFFER:
            self._offered_at = ticks_ms()
            if not (self._has_written and self._machine.writing):  # Or an answer is waiting.
                self._first_answer[0], self._for_an_offer = self._for_an_offer, PRESENT ^ SILENCE
                self._machine.background_write(self._first_answer)
                self._has_written = True
        elif message in _EXCUSES:
            note = ("link", "the link is one-way: " + _EXCUSES[message])
            if note not in self._guard.notes:
                self._guard.notes.append(note)
        elif self.inbox_used < len(self.inbox):
            self.inbox[self.inbox_used] = GREETING  # The only one that the other half sends.
            self.inbox[self.inbox_used + 1] = message - OURS
            self.inbox_used += 2
            self._guard.rest = 0
