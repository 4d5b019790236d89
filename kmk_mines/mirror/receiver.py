"""The other half's end: writes what it hears into the frame, and tells of being there."""

from __future__ import annotations

from micropython import const

from kmk_mines.core import elapsed
from kmk_mines.core.frame import HEADER_SIZE, MODE
from kmk_mines.core.modes import AWAKE, PLAYING
from kmk_mines.mirror import (
    FIRST_HEADER,
    GREETING,
    GREETING_MS,
    GREETING_TRIES,
    HEARD_YOU,
    SHOWS_KEYS,
    VERSION,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.core.frame import Frame
    from kmk_mines.protocols import Inbox, Outbox

_SILENCE_MS = const(2000)


class Receiver:
    def __init__(
        self, link: Inbox, pacer: Outbox, frame: Frame, own_slots: bytes, shows_keys: bool
    ) -> None:
        self.following = False
        self._shows_keys = shows_keys
        self._pacer = pacer
        self._frame = frame
        self._slots = own_slots
        self._link = link
        self._read_once = bytearray(b"\xff" * HEADER_SIZE)
        self._tries = GREETING_TRIES
        self._owes_greeting = True
        self._sent_at = self._heard_at = 0

    def listen(self, now: int) -> bool:
        link = self._link
        if not link.inbox_used:
            return False
        self._heard_at = now
        inbox = link.inbox
        for at in range(0, link.inbox_used, 2):
            self._hear(inbox[at], inbox[at + 1])
        link.inbox_used = 0
        return True

    def greet(self, now: int) -> bool:
        """Or, after a long silence, return to typing. Return whether it did either."""
        frame = self._frame
        unprompted = frame.header[MODE] != AWAKE if self.following else self._tries > 0
        if self.following and unprompted and elapsed(now, self._heard_at) > _SILENCE_MS:
            frame.enter(AWAKE)
            return True
        if self._owes_greeting or unprompted and elapsed(now, self._sent_at) >= GREETING_MS:
            self._greet(now)
            return True
        return False

    def _hear(self, register: int, value: int) -> None:
        frame = self._frame
        if register == GREETING:
            if value == VERSION:
                self.following = self._owes_greeting = True
        elif not self.following:
            return
        elif register < len(self._slots):
            slot = self._slots[register]
            if frame.faces[slot] != value and frame.header[MODE] >= PLAYING:
                frame.faces[slot] = value
                frame.touch()
        elif FIRST_HEADER <= register < FIRST_HEADER + HEADER_SIZE:
            self._hear_field(register - FIRST_HEADER, value)

    def _hear_field(self, field: int, value: int) -> None:
        """Damaged packets do pass the sum now and then, so a field counts once read twice."""
        frame = self._frame
        if self._read_once[field] != value:
            self._read_once[field] = value
        elif field == MODE:
            frame.enter(value)
        elif frame.header[field] != value:
            frame.header[field] = value
            frame.touch()

    def _greet(self, now: int) -> None:
        if self._pacer.capacity(now):
            flags = SHOWS_KEYS * self._shows_keys | HEARD_YOU * self.following
            self._pacer.put(GREETING, VERSION | flags)
            self._pacer.flush()
            self._sent_at = now
            self._owes_greeting = False
            self._tries = max(0, self._tries - 1)
