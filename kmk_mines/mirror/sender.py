"""The USB half's end: changes go first, then a slow refresh, and silence while awake."""

from __future__ import annotations

from kmk_mines.adapter.pacer import Pacer
from kmk_mines.frame import AWAKE, HEADER_SIZE, MINES, MODE
from kmk_mines.mirror import (
    FIRST_HEADER,
    GREETING,
    GREETING_MS,
    GREETING_TRIES,
    HEARD_YOU,
    SHOWS_KEYS,
    VERSION,
)
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.link import Link
    from kmk_mines.frame import Frame

# Between packets of the refresh. Two rounds heal a header, and must fit in a second.
_GAME_REFRESH_MS = 7
_IDLE_REFRESH_MS = 30
_FEW = 4
_GONE_MS = 10_000  # Longer than the other half takes to restart.


class Sender:
    def __init__(self, link: Link, frame: Frame, far_slots: bytes) -> None:
        self.far_keys_show = False
        self._pacer = Pacer(link)
        self._frame = frame
        self._slots = far_slots
        self._inbox: list[int] = []
        self._values = bytearray(GREETING + 1)  # What the other half has, once the queue is sent.
        self._values[GREETING] = VERSION
        self._queue: list[int] = []
        self._linked = False
        self._tries = GREETING_TRIES
        self._seen = -1
        self._turn = self._sent_at = self._heard_at = 0
        link.inbox = self._inbox

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def step(self, now: int) -> bool:
        """Return whether this took a whole pass's share of work."""
        while self._inbox:
            self._hear(self._inbox.pop(0), now)
        mode = self._frame.header[MODE]
        if mode == AWAKE:
            self._heard_at = now  # Both halves are silent, so silence means nothing.
        elif elapsed(now, self._heard_at) > _GONE_MS:
            self.far_keys_show = False
        if not self._linked:
            self._greet(now)
        elif self._seen != self._frame.changes:
            self._queue_changes()
            if len(self._queue) > _FEW:
                return True
        elif mode != AWAKE and not self._queue:
            self._queue_refresh(now, mode >= MINES)
        count = self._pacer.send(self._queue, self._values, now) if self._queue else 0
        if count:
            del self._queue[:count]
            self._sent_at = now
        return count > 0

    def _hear(self, packet: int, now: int) -> None:
        if packet & ~(HEARD_YOU | SHOWS_KEYS) != GREETING << 6 | VERSION:
            return
        self._heard_at = now
        if not packet & HEARD_YOU:  # It has just booted.
            self._linked = False
            self._tries = GREETING_TRIES
            self._queue = [GREETING]
            return
        self.far_keys_show = bool(packet & SHOWS_KEYS)
        if not self._linked:
            self._linked = True
            self._values[:GREETING] = b"\xff" * GREETING
            self._seen = -1

    def _greet(self, now: int) -> None:
        if self._tries and elapsed(now, self._sent_at) >= GREETING_MS:
            self._tries -= 1
            self._queue = [GREETING]

    def _queue_changes(self) -> None:
        frame, values = self._frame, self._values
        self._seen = frame.changes
        header = frame.header
        if header[MODE] != values[FIRST_HEADER + MODE]:
            values[:FIRST_HEADER] = bytes(FIRST_HEADER)  # The other half blanks its faces.
            self._queue = [register for register in self._queue if register >= FIRST_HEADER]
        if header != values[FIRST_HEADER : FIRST_HEADER + HEADER_SIZE]:
            fields = [
                register
                for register in range(FIRST_HEADER, FIRST_HEADER + HEADER_SIZE)
                if values[register] != header[register - FIRST_HEADER]
            ]
            values[FIRST_HEADER : FIRST_HEADER + HEADER_SIZE] = header
            # A field counts once read twice. While awake no refresh follows, so add a spare.
            repeats = 3 if header[MODE] == AWAKE else 2
            self._queue = fields * repeats + [old for old in self._queue if old not in fields]
        if header[MODE] >= MINES:
            faces, queue, slots = frame.faces, self._queue, self._slots
            for register in range(len(slots)):
                if values[register] != faces[slots[register]]:
                    values[register] = faces[slots[register]]
                    if register not in queue:
                        queue.append(register)

    def _queue_refresh(self, now: int, in_game: bool) -> None:
        if elapsed(now, self._sent_at) >= (_GAME_REFRESH_MS if in_game else _IDLE_REFRESH_MS):
            turn = self._turn = (self._turn + 1) % (HEADER_SIZE + in_game * len(self._slots))
            self._queue.append(FIRST_HEADER + turn if turn < HEADER_SIZE else turn - HEADER_SIZE)
