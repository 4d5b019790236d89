"""Which mode the keyboard is in, and every way from one to another.

The gate is closed exactly while the state is PLAYING.
"""

from __future__ import annotations

from os import getenv

from micropython import const

from kmk_mines.frame import AWAKE, DARK, IDLE, MINES
from kmk_mines.loader import load, unload
from kmk_mines.ticks import MOST_IDLE_SECONDS, USUAL_IDLE_SECONDS, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.half import Half
    from kmk_mines.session import Session

_TYPING = const(0)
_JUST_HIDDEN = const(1)
_IDLING = const(2)
_SLEEPING = const(3)
_PLAYING = const(4)
_KEY = const(0)
_QUIET = const(1)
_START = const(2)
_HIDE = const(3)

# For each state: the mode that it shows, then the state after each of the four events.
_TABLE = (
    (AWAKE, _TYPING, _IDLING, _PLAYING, _TYPING),  # typing
    (AWAKE, _TYPING, _IDLING, _PLAYING, _JUST_HIDDEN),  # just hidden
    (IDLE, _TYPING, _SLEEPING, _PLAYING, _IDLING),  # idling
    (DARK, _TYPING, _SLEEPING, _PLAYING, _SLEEPING),  # sleeping
    (MINES, _PLAYING, _JUST_HIDDEN, _PLAYING, _JUST_HIDDEN),  # playing
)

_JUST_HIDDEN_MS = const(2000)
_SLEEP_MS = const(20 * 60_000)
_GAME_TIMEOUT_MS = const(2 * 60_000)
_SLOW_PASS_MS = const(10)


class Modes:
    def __init__(self, half: Half, clock: Callable[[], int]) -> None:
        self.start_requested = self.starting = False  # Starting: the game has yet to paint.
        self.may_play = half.place.has_usb
        self.clock = clock
        self.session: Session | None = None
        self._half = half
        self._gate = half.gate
        self._state = _TYPING
        self._since = self._last_pass = clock()
        self._explained = False
        given = half.arguments.get("idle_seconds")
        try:  # The one setting that cannot wait. A bad value is reported with the rest.
            seconds = int(str(getenv("MINES_IDLE_SECONDS") if given is None else given))
        except ValueError:
            seconds = 0
        idle_ms = 1000 * (seconds if 0 < seconds <= MOST_IDLE_SECONDS else USUAL_IDLE_SECONDS)
        sleep_ms = max(_SLEEP_MS - idle_ms, 60_000)
        self._quiet_ms = (idle_ms, _JUST_HIDDEN_MS, sleep_ms, sleep_ms, _GAME_TIMEOUT_MS)

    def step(self, now: int) -> bool:
        """Take this pass's key event and the time. Return whether that took any work."""
        gate = self._gate
        event, gate.event = gate.event, None
        # A pass with no event proves that no release is waiting, but after a slow pass it
        # proves that only up to the pass before. Holds are timed by what is proved.
        proved = now if elapsed(now, self._last_pass) <= _SLOW_PASS_MS else self._last_pass
        self._last_pass = now
        if event and (event.pressed or self._state == _TYPING):
            told = bool(self.session and self.session.hyper and self.session.hyper.tell_failure())
            self._explained = told or self._explained and bool(gate.held)
            self._fire(_KEY, now)
        elif gate.held or gate.withheld:
            if not gate.hyper and self._half.has_terminal():
                self._explain_hold(now)
        elif not self.time_left(now):
            self._fire(_QUIET, now)
        if self.start_requested or not event and self._hold_is_complete(proved):
            self._start()
            return True
        session = self.session
        if gate.closed and session:
            worked = session.step(event, now, proved)
            self.starting = self.starting and not session.resumed
            if session.wants_to_hide or not worked and not self._half.can_be_seen():
                self._fire(_HIDE, now)
            return worked
        if self.may_play and _IDLING <= self._state <= _SLEEPING:
            return self.open_session().prepare()
        return bool(event)

    def time_left(self, now: int) -> int:
        """Milliseconds until quiet ends the current state."""
        limit = self._quiet_ms[self._state]
        return int(limit if self._gate.held else max(0, limit - elapsed(now, self._since)))

    def retire(self, now: int) -> None:
        self.may_play = False
        self._fire(_HIDE, now)
        self.session = None

    def _fire(self, event: int, now: int) -> None:
        self._since = now
        self.starting = False
        self._state = _TABLE[self._state][1 + event]
        if self._state == _PLAYING:
            if self._gate.closed:
                return  # From here on, the screens choose the mode.
            self._gate.seal.close()
        elif self._gate.closed:
            self._gate.open()
            if self.session:
                self.session.pause(now)
        self._half.frame.enter(_TABLE[self._state][0])

    def _hold_is_complete(self, now: int) -> bool:
        hyper, thumbs = self._gate.hyper, self._gate.thumbs
        return bool(hyper and hyper.is_complete(now) or thumbs and thumbs.is_complete(now))

    def _start(self) -> None:
        self.start_requested = False
        if self.may_play and self.open_session().resume():
            self._fire(_START, self.clock())
            self.starting = True
        elif self.may_play:
            self._gate.open()  # Lets the held keys through.

    def _explain_hold(self, now: int) -> None:
        if not self._explained and elapsed(now, self._since) >= self._half.settings["start_ms"]:
            self._explained = True
            keys = list(self._gate.keyboard.keys_pressed)
            if self.may_play and len(keys) == 1 and load("adapter.compat.keymap").is_hyper(keys[0]):
                load("adapter.refusal").explain(self._half.settings)
                unload("adapter.refusal")

    def open_session(self) -> Session:
        session: Session = self.session or load("session").Session(self._half)
        self.session = session
        return session
