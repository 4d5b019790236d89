"""The USB half's end of the mirror: changes first, then a slow refresh, and silence while awake."""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.clock import elapsed
from kmk_mines.resident.modes import AWAKE, PLAYING
from kmk_mines.shared.halves import slots_of
from kmk_mines.shared.header import HEADER_SIZE, MODE
from kmk_mines.shared.pacer import open_outbox
from kmk_mines.shared.registers import (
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
    from kmk_mines.protocols import Transport
    from kmk_mines.resident.loop import Loop
    from kmk_mines.stage.stage import Stage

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
    is_following = False

    def __init__(self, loop: Loop, link: Transport, stage: Stage) -> None:
        self.far_keys_show = self.is_busy = self._linked = False
        self._far_half_stays = True  # One without lights drops its end after each game.
        self._notes = loop.guard.notes
        self._outbox = open_outbox(link, loop.place)
        self._frame = stage.frame
        self._slots = far_slots = slots_of(loop.place, is_own=False)
        self._faces = bytearray(len(far_slots))  # As the other half has them.
        self._header = bytearray(HEADER_SIZE)
        self._owed = bytearray(HEADER_SIZE)  # How often each field has yet to be sent.
        self._tries = GREETING_TRIES
        self._seen = self._turn = self._cursor = 0
        self._sent_at = self._heard_at = self._pause_ms = 0

    def listen(self, registers: bytearray, now: int) -> None:
        for at in range(0, len(registers), 2):
            if registers[at] == GREETING:
                self._hear(registers[at + 1], now)

    def pass_on_changes(self, now: int) -> bool:
        """Return whether there was anything to send."""
        if self._linked and self._seen != self._frame.changes:
            self._seen = self._frame.changes
            self._cursor = 0
            self.is_busy = True
            if self._header != self._frame.header:
                self._note_header()
        return self.is_busy and self._send_some(now)

    def refresh(self, now: int) -> bool:
        """With nothing else to do: greet, or repeat one register. Return whether it did."""
        mode, outbox = self._frame.header[MODE], self._outbox
        if mode == AWAKE:
            self._heard_at = now  # Both halves are silent, so silence means nothing.
        elif elapsed(now, self._heard_at) > _GONE_MS:
            self.far_keys_show = False
        if not self._far_half_stays:
            self._call_when_needed(mode, now)
        unanswered = not (self._linked or self._tries or _SILENT in self._notes)
        if unanswered and elapsed(now, self._sent_at) >= _ANSWER_MS:
            self._notes.append(_SILENT)
        may_call = self._tries and (self._far_half_stays or mode >= PLAYING)
        wanted = mode != AWAKE and not self.is_busy if self._linked else may_call
        if not wanted or elapsed(now, self._sent_at) < self._pause_ms or not outbox.capacity(now):
            return False
        self._sent_at = now
        if self._linked:
            in_game = mode >= PLAYING
            self._pause_ms = _GAME_REFRESH_MS if in_game else _IDLE_REFRESH_MS
            turn = self._turn = (self._turn + 1) % (HEADER_SIZE + in_game * len(self._slots))
            if turn < HEADER_SIZE:
                outbox.put(FIRST_HEADER + turn, self._header[turn])
            else:
                outbox.put(turn - HEADER_SIZE, self._faces[turn - HEADER_SIZE])
        else:
            self._tries -= 1
            self._pause_ms = GREETING_MS
            outbox.put(GREETING, VERSION)
        return outbox.flush()

    def _call_when_needed(self, mode: int, now: int) -> None:
        """In each game, and again if the other half has restarted. A greeting is the call."""
        has_left = mode < PLAYING and not self.is_busy
        if has_left or self._linked and elapsed(now, self._heard_at) > _ANSWER_MS:
            self._linked, self._tries = False, GREETING_TRIES

    def _hear(self, greeting: int, now: int) -> None:
        if greeting & ~(HEARD_YOU | SHOWS_KEYS) != VERSION:
            return
        self._heard_at = now
        if not greeting & HEARD_YOU:  # It has just booted.
            self._linked = self.is_busy = False
            self._tries, self._pause_ms = GREETING_TRIES, 0
            return
        self.far_keys_show = self._far_half_stays = bool(greeting & SHOWS_KEYS)
        if not self._linked:
            self._linked = True
            if self._notes[-1] == _SILENT:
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
        outbox, owed = self._outbox, self._owed
        capacity = outbox.capacity(now)
        if any(owed):
            for field in range(HEADER_SIZE):
                while owed[field] and capacity:
                    owed[field] -= 1
                    capacity -= 1
                    outbox.put(FIRST_HEADER + field, self._header[field])
        faces = self._frame.faces
        sent = self._faces
        slots = self._slots
        register, end = self._cursor, len(slots) if self._header[MODE] >= PLAYING else 0
        while capacity and register < end:
            if sent[register] != faces[slots[register]]:
                sent[register] = faces[slots[register]]
                capacity -= 1
                outbox.put(register, sent[register])
            register += 1
        self._cursor = register
        self.is_busy = not capacity
        if not outbox.flush():
            return False
        self._sent_at, self._pause_ms = now, _DRAWING_MS
        return True
