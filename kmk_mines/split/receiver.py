"""The other half's end of the mirror: writes what it hears into the frame, and greets."""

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
from kmk_mines.shared.seal import close_the_gate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Transport
    from kmk_mines.resident.loop import Loop
    from kmk_mines.stage.stage import Stage

_SILENCE_MS = const(2000)


class Receiver:
    far_keys_show = is_busy = False

    def __init__(self, loop: Loop, link: Transport, stage: Stage) -> None:
        self.is_following = False
        self._shows_keys = bool(stage.on_keys)
        self._gate = loop.gate
        self._outbox = open_outbox(link, loop.place)
        self._frame = stage.frame
        self._slots = slots_of(loop.place, is_own=True)
        self._read_once = bytearray(b"\xff" * HEADER_SIZE)
        self._tries = GREETING_TRIES
        self._owes_greeting = True
        self._sent_at = self._heard_at = loop.now

    def listen(self, registers: bytearray, now: int) -> None:
        self._heard_at = now
        for at in range(0, len(registers), 2):
            self._hear(registers[at], registers[at + 1])

    def pass_on_changes(self, now: int) -> bool:
        """To the gate: this half runs the keymap too, and a cell may be a reset key."""
        gate = self._gate
        if bool(gate.seal) == (self._frame.header[MODE] >= PLAYING):
            return False
        if gate.seal:
            gate.open()
        else:
            close_the_gate(gate)
        return True

    def refresh(self, now: int) -> bool:
        """Greet or, after a long silence, return to typing. Return whether it did either."""
        frame = self._frame
        unprompted = frame.header[MODE] != AWAKE if self.is_following else self._tries > 0
        if self.is_following and unprompted and elapsed(now, self._heard_at) > _SILENCE_MS:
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
                self.is_following = self._owes_greeting = True
        elif not self.is_following:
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
        if self._outbox.capacity(now):
            flags = SHOWS_KEYS * self._shows_keys | HEARD_YOU * self.is_following
            self._outbox.put(GREETING, VERSION | flags)
            self._outbox.flush()
            self._sent_at = now
            self._owes_greeting = False
            self._tries = max(0, self._tries - 1)
