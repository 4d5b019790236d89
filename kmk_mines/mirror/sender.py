"""The USB half's end: changes go first, then a slow refresh, and silence while awake."""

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
    from kmk_mines.protocols import Inbox, Note, Outbox

# Between packets of the refresh. Two rounds heal a header, and must fit in a second.
_GAME_REFRESH_MS = const(7)
_IDLE_REFRESH_MS = const(30)
_DRAWING_MS = const(30)  # After a change, the refresh leaves the other half this long to draw.
_ANSWER_MS = const(1500)  # After the last greeting. The first made the other half load its code.
_GONE_MS = const(10_000)  # Longer than the other half takes to restart.
_SILENT = (
    "silent",
    "the other half does not answer, so its keys cannot show the game. "
    "Give it the same version and settings, and check the cable",
)


class Sender:
    def __init__(
        self, link: Inbox, pacer: Outbox, frame: Frame, far_slots: bytes, notes: list[Note]
    ) -> None:
        self.far_keys_show = self.busy = self._linked = False
        self._link = link
        self._notes = notes
        self._pacer = pacer
        self._frame = frame
        self._slots = far_slots
        self._faces = bytearray(len(far_slots))  # As the other half has them.
        self._header = bytearray(HEADER_SIZE)
        self._owed = bytearray(HEADER_SIZE)  # How often each field has yet to be sent.
        self._tries = GREETING_TRIES
        self._seen = self._turn = self._cursor = 0
        self._sent_at = self._heard_at = self._pause_ms = 0

    def send_changes(self, now: int) -> bool:
        """Listen, or send what has changed. Return whether there was anything."""
        link = self._link
        if link.inbox_used:
            for at in range(0, link.inbox_used, 2):
                if link.inbox[at] == GREETING:
                    self._hear(link.inbox[at + 1], now)
            link.inbox_used = 0
            return True
        if self._linked and self._seen != self._frame.changes:
            self._seen = self._frame.changes
            self._cursor = 0
            self.busy = True
            if self._header != self._frame.header:
                self._note_header()
        return self.busy and self._send_some(now)

    def refresh(self, now: int) -> bool:
        """With nothing else to do: greet, or repeat one register. Return whether it did."""
        mode, pacer = self._frame.header[MODE], self._pacer
        if mode == AWAKE:
            self._heard_at = now  # Both halves are silent, so silence means nothing.
        elif elapsed(now, self._heard_at) > _GONE_MS:
            self.far_keys_show = False
        unanswered = not (self._linked or self._tries or _SILENT in self._notes)
        if unanswered and elapsed(now, self._sent_at) >= _ANSWER_MS:
            self._notes.append(_SILENT)
        wanted = mode != AWAKE and not self.busy if self._linked else self._tries
        if not wanted or elapsed(now, self._sent_at) < self._pause_ms or not pacer.capacity(now):
            return False
        self._sent_at = now
        if self._linked:
            in_game = mode >= PLAYING
            self._pause_ms = _GAME_REFRESH_MS if in_game else _IDLE_REFRESH_MS
            turn = self._turn = (self._turn + 1) % (HEADER_SIZE + in_game * len(self._slots))
            if turn < HEADER_SIZE:
                pacer.put(FIRST_HEADER + turn, self._header[turn])
            else:
                pacer.put(turn - HEADER_SIZE, self._faces[turn - HEADER_SIZE])
        else:
            self._tries -= 1
            self._pause_ms = GREETING_MS
            pacer.put(GREETING, VERSION)
        return pacer.flush()

    def _hear(self, greeting: int, now: int) -> None:
        if greeting & ~(HEARD_YOU | SHOWS_KEYS) != VERSION:
            return
        self._heard_at = now
        if not greeting & HEARD_YOU:  # It has just booted.
            self._linked = self.busy = False
            self._tries, self._pause_ms = GREETING_TRIES, 0
            return
        self.far_keys_show = bool(greeting & SHOWS_KEYS)
        if not self._linked:
            self._linked = True
            if self._notes[-1] is _SILENT:
                self._notes.append(("link", "the other half answers now"))
            self._header[:] = b"\xff" * HEADER_SIZE
            self._seen = -1

    def _note_header(self) -> None:
        header, sent = self._frame.header, self._header
        if header[MODE] != sent[MODE]:
            self._faces[:] = bytes(len(self._faces))  # The other half blanks its faces.
        # A field counts once read twice. While awake no refresh follows, so add a spare.
        repeats = 3 if header[MODE] == AWAKE else 2
        for field in range(HEADER_SIZE):
            if sent[field] != header[field]:
                sent[field] = header[field]
                self._owed[field] = repeats

    def _send_some(self, now: int) -> bool:
        pacer, owed = self._pacer, self._owed
        room = pacer.capacity(now)
        if any(owed):
            for field in range(HEADER_SIZE):
                while owed[field] and room:
                    owed[field] -= 1
                    room -= 1
                    pacer.put(FIRST_HEADER + field, self._header[field])
        faces = self._frame.faces
        sent = self._faces
        slots = self._slots
        register, end = self._cursor, len(slots) if self._header[MODE] >= PLAYING else 0
        while room and register < end:
            if sent[register] != faces[slots[register]]:
                sent[register] = faces[slots[register]]
                room -= 1
                pacer.put(register, sent[register])
            register += 1
        self._cursor = register
        self.busy = not room
        if not pacer.flush():
            return False
        self._sent_at, self._pause_ms = now, _DRAWING_MS
        return True
