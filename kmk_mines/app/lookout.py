"""Between games: watches for a start, has the game ready, and tells why a hold started none."""

from __future__ import annotations

from micropython import const

from kmk_mines.adapter.compat.keymap import hyper_among
from kmk_mines.app.loading import RUNS_FROM_SOURCES, has_room
from kmk_mines.core import elapsed
from kmk_mines.core.modes import AWAKE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.adapter.gate import Gate
    from kmk_mines.adapter.hyper import Hyper
    from kmk_mines.adapter.thumbs import Thumbs
    from kmk_mines.app.leader import Leader
    from kmk_mines.app.session import Session
    from kmk_mines.core.modes import Modes
    from kmk_mines.protocols import Loading

# The game's code is loaded ahead only where it leaves the keymap this much.
_ROOM_WHILE_TYPING = const(30 * 1024)
_ROOM_AT_A_START = const(22 * 1024)
_GAME_BYTES = const(12 * 1024)


class Lookout:
    def __init__(self, gate: Gate, modes: Modes, session: Session, may_pause: bool) -> None:
        """Where a pause can lose keys, none must come just as the hands return."""
        self.may_pause = may_pause
        self._gate = gate
        self._modes = modes
        self._session = session
        self._settings = session.store.settings
        self._hyper: Hyper | None = None
        self._thumbs: Thumbs | None = None
        self._loading = self._load_the_game(_ROOM_WHILE_TYPING + _GAME_BYTES)
        self._is_starting = False
        self._has_explained = False

    def load_watchers(self, thumb_keys: tuple[int, ...]) -> Loading[Lookout]:
        if thumb_keys:
            from kmk_mines.adapter import thumbs

            yield thumbs
            self._thumbs = thumbs.Thumbs(self._gate, thumb_keys, self._settings["start_ms"])
        if self._settings["start"] == "hyper":  # Even if the survey saw none: a macro can hide one.
            from kmk_mines.adapter import hyper

            yield hyper
            self._hyper = hyper.Hyper(self._gate, self._settings["start_ms"])
        return self

    def sees_a_start(self, proved: int) -> bool:
        """`proved` is the time up to which every key event is known."""
        hyper, thumbs = self._gate.hyper, self._gate.thumbs
        return bool(hyper and hyper.is_complete(proved) or thumbs and thumbs.is_complete(proved))

    def step(self, now: int, leader: Leader) -> bool:
        if self._modes.mode == AWAKE:
            self._explain_hyper(now, leader)
            return not RUNS_FROM_SOURCES and self._is_well_into_a_start(now) and self._hurry()
        if not leader.can_be_seen():
            self._gate.hyper = self._gate.thumbs = None
            return False
        if self._settings["idle_style"] != "iddqd":
            self._gate.thumbs = self._thumbs
            if self._hyper:
                self._hyper.watch()
        self._is_starting = False
        for _ in self._loading:
            return True
        return self._session.store.save()

    def _is_well_into_a_start(self, now: int) -> bool:
        gate = self._gate
        is_held = gate.hyper and gate.hyper.withheld or len(gate.withheld) == 2
        return bool(is_held) and 3 * elapsed(now, self._modes.since) >= self._settings["start_ms"]

    def _hurry(self) -> bool:
        """The rest of the hold hides the loading. Compiling would outlast it, and miss its end."""
        if not self._is_starting:
            self._is_starting = True
            self._loading = self._load_the_game(_ROOM_AT_A_START)
        for _ in self._loading:
            return True
        return False

    def _load_the_game(self, room: int) -> Iterator[None]:
        session = self._session
        if not (self.may_pause and has_room(room)):
            return
        try:
            yield None
            while session.load_next() or session.screen and session.screen.load_ahead():
                yield None
        except MemoryError:
            pass  # The start makes room: it unloads this file and the watchers.

    def _explain_hyper(self, now: int, leader: Leader) -> None:
        """Tell the terminal, once for each hold, why it has started no game."""
        gate, settings = self._gate, self._settings
        reason = ""
        if self._hyper:
            reason, self._hyper.why_no_start = self._hyper.why_no_start, ""
        if not leader.runner.has_plain_terminal():
            return
        is_long = gate.held and elapsed(now, self._modes.since) >= settings["start_ms"]
        if is_long and not (reason or gate.hyper or self._has_explained) and self._is_hyper_down():
            reason = f"the keyboard was awake. It is idle after {settings['idle_seconds']} s"
            if settings["start"] != "hyper":
                reason = 'MINES_START is "' + settings["start"] + '"'
            elif settings["idle_style"] == "iddqd":
                reason = "the idle style is iddqd. Use KC.MINES, or edit MINES_IDLE_STYLE"
        if reason:
            print("Mines: Hyper started no game:", reason)
        self._has_explained = bool(gate.held and (reason or self._has_explained))

    def _is_hyper_down(self) -> bool:
        keys = list(self._gate.keyboard.keys_pressed)
        return len(keys) == len(hyper_among(keys)) == 1
