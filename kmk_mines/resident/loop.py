"""One half's loop. A pass does the first job that has work, and no other.

It holds the units that come and go: the stage, a game's session and a lesson.
"""

from __future__ import annotations

import gc

from micropython import const
from supervisor import runtime, ticks_ms

from kmk_mines.resident.clock import SLOW_PASS_MS, elapsed
from kmk_mines.resident.modes import AWAKE, HIDE, KEY, PLAYING, SUSPEND
from kmk_mines.resident.port import Port
from kmk_mines.resident.units import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from keypad import Event

    from kmk_mines.boot.place import Place
    from kmk_mines.lesson import Lesson
    from kmk_mines.play.session import Session
    from kmk_mines.protocols import Transport
    from kmk_mines.resident.gate import Gate
    from kmk_mines.resident.guard import Guard
    from kmk_mines.resident.modes import Modes
    from kmk_mines.resident.start import Start
    from kmk_mines.stage.stage import Stage
    from kmk_mines.survey.survey import Findings

# With nothing to do, look again this often: animations move, and a hold-tap changes the layer.
_REST_MS = const(20)
_REST_WHILE_WATCHED_MS = const(60)
_REST_BETWEEN_KEYS_MS = const(100)  # A sticky layer may still time out.
_LEAST_FOR_A_GAME = const(16 << 10)  # Bytes beside `play`, even with the stage loaded already.


class Loop:
    def __init__(
        self,
        guard: Guard,
        gate: Gate,
        place: Place,
        link: Transport | None,
        modes: Modes,
        start: Start,
    ) -> None:
        self.guard = guard
        self.gate = gate
        self.place = place
        self.link = link
        self.modes = modes
        self.start = start
        self.port = Port(self)
        self.found: Findings | None = None
        self.stage: Stage | None = None
        self.session: Session | None = None
        self.lesson: Lesson | None = None
        self.obey_the_usb_half: Callable[[Loop, bytearray], None] | None = None
        self.now = self._proved = modes.since
        self._is_suspended = self._is_from_idle = False

    def step(self) -> bool:
        """Return False if there was no work."""
        now = ticks_ms()
        event, self.gate.event = self.gate.event, None
        if event:
            self.start.weigh_the_press()
        else:
            # A pass with no event proves that none is waiting, but after a slow pass it proves
            # that only up to the pass before.
            self._proved = self.now if elapsed(now, self.now) > SLOW_PASS_MS else now
        self.now = now
        has_listened = self.link and self.link.inbox_used and self._listen(self.link)
        if not event and (has_listened or self.port.step(now)):
            return True
        if self.lesson:
            return self.lesson.step(event)
        if not event and self.stage and self.stage.draw_keys(now):
            return True
        self._follow_the_modes(event)
        if self.session:
            worked = self.modes.mode == PLAYING and self.session.step(event, now, self._proved)
            if self.modes.mode != PLAYING or not (worked or self.can_be_seen()):
                self._hide()
        else:
            worked = bool(event) or self._start_if_asked()
        if self.stage and not self.session:
            self.stage.follow(self.modes.mode)
        return worked or bool(self.stage and self.stage.catch_up(now)) or self._tidy_up()

    def rest_ms(self) -> int:
        """How long may go by before the next step."""
        if self.gate.seal or self.start.is_requested or self.start.is_under_way():
            return 0
        rest = _REST_WHILE_WATCHED_MS if self.port.watch else _REST_BETWEEN_KEYS_MS
        if self.gate.held or self.stage and self.stage.mode != AWAKE:
            rest = _REST_MS
        return min(rest, self.modes.time_left(self.now)) or rest

    def request_start(self, from_idle: bool = False) -> None:
        if self.place.has_usb and not (self.gate.seal or self.guard.is_off):
            self.start.is_requested = True
            self._is_from_idle = from_idle
            self.guard.rest = 0
            self.port.ask()

    def can_be_seen(self) -> bool:
        """A game that nobody can see would look like a dead keyboard."""
        port = self.port
        return bool(
            port.has_terminal
            or (port.watch and port.watch.is_seen)
            or (self.found and self.found.shows_all)
            or (self.stage and self.stage.lights_both_halves())
        )

    def survey(self) -> None:
        if not (self.found or self.guard.is_off):
            self.found = load("survey.survey").survey(self)

    def _hide(self) -> None:
        """End the game. The stage goes once it has told the outputs and the other half."""
        session, self.session = self.session, None
        self.modes.fire(HIDE, self.now)
        try:
            self.gate.open()
        finally:
            if session:
                session.close(self.now)

    def abandon(self, for_good: bool) -> None:
        """After a fault, or as the code ends: let go of all that typing does not need."""
        stage, self.start.is_requested = self.stage, False
        if stage and (for_good or not stage.is_kept()):
            self.stage = None
        try:
            if self.lesson:
                self.lesson.end()
            self._hide()
        finally:
            if self.stage:
                self.stage.follow(self.modes.mode)
            elif stage:
                stage.close()

    def _listen(self, link: Transport) -> bool:
        registers, link.inbox_used = link.inbox[: link.inbox_used], 0
        if self.obey_the_usb_half:
            self.obey_the_usb_half(self, registers)
        listener = self.lesson or self.stage and self.stage.mirror
        if listener:
            listener.listen(registers, self.now)
        return True

    def _follow_the_modes(self, event: Event | None) -> None:
        self.modes.follow(event, bool(self.gate.held), self.now)
        if self._is_suspended or self.place.sleeps_with_usb and not runtime.usb_connected:
            self._is_suspended = not runtime.usb_connected
            self.modes.fire(SUSPEND if self._is_suspended else KEY, self.now)

    def _start_if_asked(self) -> bool:
        start = self.start
        if start.is_complete(self._proved):
            self.request_start(start.began_idle)
        if not start.is_requested:
            return False
        if self._is_suspended or not self.can_be_seen():
            start.is_requested = self.port.is_asking()
            return False
        start.is_requested, self.guard.cause = False, None
        self.survey()
        is_iddqd = self.found and self.found.settings["idle_style"] == "iddqd"
        if not (is_iddqd and self._is_from_idle):
            play = load("play.session")  # Which ends with a collection.
            if gc.mem_free() < _LEAST_FOR_A_GAME:  # type: ignore[attr-defined]
                raise MemoryError  # Now, while the computer still has the keys.
            self.session = play.Session(self, self.found)
        return True

    def _tidy_up(self) -> bool:
        """When all is shown and sent."""
        stage = self.stage
        if stage and not (self.gate.seal or stage.is_kept()):
            self.stage = None
            stage.close()
        if self.gate.held:
            self.gate.find_latches(self.now)
            return False
        return self.port.tell_a_note()
