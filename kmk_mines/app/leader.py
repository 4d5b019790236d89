"""The role of the half with USB, which owns the game. The gate is closed exactly while it plays."""

from __future__ import annotations

from micropython import const
from supervisor import runtime

from kmk_mines.adapter.compat import holds_only_modifiers
from kmk_mines.core import elapsed
from kmk_mines.core.modes import AWAKE, HIDE, KEY, PLAYING, START, SUSPEND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from keypad import Event

    from kmk_mines.adapter.gate import Gate
    from kmk_mines.app.lookout import Lookout
    from kmk_mines.app.runner import Runner
    from kmk_mines.app.session import Session
    from kmk_mines.mirror.sender import Sender
    from kmk_mines.outputs.stage import Stage
    from kmk_mines.protocols import Late

_SLOW_PASS_MS = const(10)


class Leader:
    def __init__(
        self,
        runner: Runner,
        gate: Gate,
        stage: Stage,
        sender: Sender | None,
        session: Session,
        lookout: Late[Lookout],
    ) -> None:
        self.runner = runner
        self.stage = stage
        self.sender = sender
        self.session: Session | None = session  # None after a fault.
        self._gate = gate
        self._modes = runner.modes
        self._lookout = lookout
        self._last_pass = self._proved = runner.modes.since
        self._is_starting = self._is_suspended = False
        self._is_on_usb = type(getattr(gate.keyboard, "_hid_helper", None)).__name__ != "BLEHID"

    def step(self, now: int) -> bool:
        """A pass does the first of these that has work."""
        if not self._gate.event:
            # A pass with no event proves that none is waiting, but after a slow pass it proves
            # that only up to the pass before.
            is_slow = elapsed(now, self._last_pass) > _SLOW_PASS_MS
            self._proved = self._last_pass if is_slow else now
        self._last_pass = now
        return self._show_changes(now) or self._follow_the_keys(now) or self._catch_up(now)

    def is_lively(self) -> bool:
        return self._modes.mode != AWAKE

    def retire(self, now: int) -> None:
        self._modes.fire(HIDE, now)
        self._obey_the_mode(now)
        self.session = None

    def close(self) -> None:
        self.stage.close()

    def can_be_seen(self) -> bool:
        """A game that nobody can see would look like a dead keyboard."""
        return self.covers_the_board() or self.runner.has_a_viewer()

    def covers_the_board(self) -> bool:
        stage, sender = self.stage, self.sender
        return stage.shows_all or bool(sender and stage.on_keys and sender.far_keys_show)

    def _show_changes(self, now: int) -> bool:
        """Under the fingers, on both halves. Only a key and a game's first picture come sooner."""
        if self._gate.event or self._is_starting:
            return False
        return bool(self.sender and self.sender.send_changes(now)) or self.stage.draw_keys(now)

    def _follow_the_keys(self, now: int) -> bool:
        gate, session = self._gate, self.session
        event = gate.take_event()
        if session and not event and self._needs_a_lookout(now) and self._lookout.step():
            return True
        self._modes.follow(event, bool(gate.held or gate.withheld), now)
        if self._is_suspended or not runtime.usb_connected and self._is_on_usb:
            self._is_suspended = not runtime.usb_connected
            self._modes.fire(SUSPEND if self._is_suspended else KEY, now)
        work = self._play if gate.closed else self._stand_by
        worked = bool(session and work(session, event, now) or event)
        self._obey_the_mode(now)
        return worked

    def _catch_up(self, now: int) -> bool:
        stage, sender = self.stage, self.sender
        if self.runner.reporter:
            stage.close_the_console()
        if stage.is_behind() or sender and sender.refresh(now) or stage.draw_beside(now):
            return True
        if (
            self._modes.mode != AWAKE
            and self.runner.has_plain_terminal()
            and stage.open_the_console(now)
        ):
            return True
        if sender and sender.busy:
            return True
        stage.frame.drawn = stage.frame.changes
        return False

    def _needs_a_lookout(self, now: int) -> bool:
        gate, modes = self._gate, self._modes
        if self._lookout.value or not gate.held:
            return not self._lookout.value and modes.is_idle_soon(now)
        is_read = self.runner.has_plain_terminal()
        return is_read and modes.is_a_long_hold(now) and holds_only_modifiers(gate.keyboard)

    def _play(self, session: Session, event: Event | None, now: int) -> bool:
        earliest = latest = self._proved
        if event:
            latest = now
            if elapsed(now, earliest) <= _SLOW_PASS_MS:
                earliest = now
            elif self._keeps_its_time(event):
                earliest = latest = event.timestamp
        worked = self._modes.mode == PLAYING and session.step(event, now, earliest, latest)
        self._is_starting = self._is_starting and not session.is_showing
        if session.wants_to_hide or not worked and not self.can_be_seen():
            self._modes.fire(HIDE, now)
        return worked

    def _keeps_its_time(self, event: Event) -> bool:
        """KMK makes a new event for a key of a right half, of the link, or of a second scanner."""
        scanner = self._gate.keyboard.matrix[0]
        is_scanned = hasattr(scanner, "keypad") and event.key_number < scanner.key_count
        return bool(is_scanned and not scanner.offset)

    def _stand_by(self, session: Session, event: Event | None, now: int) -> bool:
        gate, lookout = self._gate, self._lookout.value
        proved = self._proved
        if not (gate.start_requested or lookout and not event and lookout.sees_a_start(proved)):
            return bool(lookout and lookout.step(now, self))
        start_key = gate.held[-1] if gate.start_requested and gate.held else -1
        gate.start_requested = False
        if self._is_suspended or not self.can_be_seen():
            gate.open()  # Lets the held keys through.
            return True
        self._modes.fire(START, now)
        session.resume(start_key)
        gate.seal.close()
        self._is_starting = True
        if not lookout or lookout.may_pause:
            self._lookout.drop()  # Its RAM is needed in a game.
        return True

    def _obey_the_mode(self, now: int) -> None:
        gate, mode = self._gate, self._modes.mode
        if mode == PLAYING:
            return  # From here on, the screens choose the page.
        if gate.closed:
            self._is_starting = False
            gate.open()
            if self.session:
                self.session.pause(now)
        self.stage.frame.enter(mode)
        self.stage.frame.set_layers(gate.keyboard.active_layers)
