"""Which mode the keyboard is in, and every way from one to another. It acts on nothing."""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from keypad import Event

# Modes. In a frame, every mode from PLAYING on is a page of a screen.
AWAKE = const(0)
IDLE = const(1)
DARK = const(2)
PLAYING = const(3)

_TYPING = const(0)
_JUST_HIDDEN = const(1)
_IDLING = const(2)
_SLEEPING = const(3)
_IN_A_GAME = const(4)

KEY = const(1)
_QUIET = const(2)
START = const(3)
HIDE = const(4)
SUSPEND = const(5)  # The computer sleeps.

# For each state: the mode that it shows, then the state after a key, quiet, a start and Hide.
_TABLE = (
    (AWAKE, _TYPING, _IDLING, _IN_A_GAME, _TYPING),  # typing
    (AWAKE, _TYPING, _IDLING, _IN_A_GAME, _JUST_HIDDEN),  # just hidden
    (IDLE, _TYPING, _SLEEPING, _IN_A_GAME, _IDLING),  # idling
    (DARK, _TYPING, _SLEEPING, _IN_A_GAME, _SLEEPING),  # sleeping
    (PLAYING, _IN_A_GAME, _JUST_HIDDEN, _IN_A_GAME, _JUST_HIDDEN),  # in a game
)

_JUST_HIDDEN_MS = const(2000)
_SLEEP_MS = const(20 * 60_000)
_GAME_TIMEOUT_MS = const(2 * 60_000)


class Modes:
    def __init__(self, idle_seconds: int, now: int) -> None:
        self.mode = AWAKE
        self.since = now  # The latest event.
        self._state = _TYPING
        idle_ms = 1000 * idle_seconds
        sleep_ms = max(_SLEEP_MS - idle_ms, 60_000)
        self._quiet_ms = (idle_ms, _JUST_HIDDEN_MS, sleep_ms, sleep_ms, _GAME_TIMEOUT_MS)

    def follow(self, event: Event | None, is_busy: bool, now: int) -> None:
        """Take a pass's key event, or else the time. While busy, quiet ends nothing."""
        if event and (event.pressed or self._state == _TYPING):
            self.fire(KEY, now)
        elif not (is_busy or self.time_left(now)):
            self.fire(_QUIET, now)

    def fire(self, event: int, now: int) -> None:
        self.since = now
        self._state = _SLEEPING if event == SUSPEND else _TABLE[self._state][event]
        self.mode = _TABLE[self._state][0]

    def time_left(self, now: int) -> int:
        """Milliseconds until quiet ends the current state."""
        return max(0, self._quiet_ms[self._state] - elapsed(now, self.since))
