"""Runs one half's role, serves its USB console, and says how long the half may rest."""

from __future__ import annotations

from micropython import const
from usb_cdc import console

from kmk_mines.app.loading import late, unload
from kmk_mines.core import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.adapter.survey import Hardware
    from kmk_mines.core.frame import Frame
    from kmk_mines.protocols import Late, Note, Role, Settings
    from kmk_mines.store.store import Store
    from kmk_mines.watch.reporter import Reporter

# With nothing to do, look again this often: animations move, and a hold-tap changes the layer.
_REST_MS = const(20)
_REST_BETWEEN_KEYS_MS = const(100)  # Awake with no key down. A sticky layer may still time out.
_REST_WHILE_WATCHED_MS = const(60)
# A terminal ignores this, and `kmk-mines watch` answers it. Later input is left to the keymap.
_GREETING = b"\x1b[?6463l"
_GREETINGS = const(4)
_GREETING_MS = const(400)
_LATCH_SECONDS = const(60)
_LESSON = b"\x3f\x3f"  # The mirror's GREETING and LESSON, without loading that file.


class Runner:
    def __init__(self, gate: Gate, arguments: Settings, notes: list[Note]) -> None:
        from kmk_mines.app import waiting

        self.arguments = arguments
        self.notes = notes
        self.found: tuple[Store, Hardware] | None = None
        self.frame: Frame | None = None
        self.reporter: Late[Reporter] | None = None  # From an answer until the port is closed.
        self._gate = gate
        self._told = 0  # How many of the notes this terminal has had.
        self._greetings = self._greeted_at = self._counted_at = 0
        self._seconds_down: dict[int, int] = {}  # By key number.
        first = waiting.Waiting(self, gate, arguments)
        self.role: Role = first
        self.modes = first.modes
        self.place, self.link = first.place, first.link
        unload(waiting)  # Its code goes when it has put another role in its place.

    def step(self, now: int) -> int:
        """Do one pass's work, and return how many milliseconds may go by before the next."""
        gate, link = self._gate, self.link
        if link and link.inbox_used and link.inbox.find(_LESSON, 0, link.inbox_used) >= 0:
            self._join_a_lesson()
        if not gate.event and self._serve_the_port(now) or self.role.step(now):
            return 0
        if self._told < len(self.notes) and _takes_a_line() and not gate.held:
            print("Mines:", self.notes[self._told][1])
            self._told += 1
            return 0
        if gate.closed or gate.withheld or gate.hyper and gate.held:  # Timed on every pass.
            return 0
        if (gate.held or self._seconds_down) and elapsed(now, self._counted_at) >= 1000:
            self._find_latches(now)
        rest = _REST_WHILE_WATCHED_MS if self.reporter else _REST_BETWEEN_KEYS_MS
        if gate.held or self.role.is_lively():
            rest = _REST_MS
        return min(rest, self.modes.time_left(now)) or rest

    def close(self) -> None:
        try:
            self.role.close()
        finally:
            self._hang_up()

    def has_plain_terminal(self) -> bool:
        return not self.reporter and has_terminal()

    def has_a_viewer(self) -> bool:
        """Whether a game would show on the computer."""
        if self.reporter:
            return bool(self.reporter.value and self.reporter.value.is_seen)
        return has_terminal()

    def _find_latches(self, now: int) -> None:
        """A layer key that stays down is a switch, and must not keep the keyboard awake."""
        gate, earlier = self._gate, self._seconds_down
        seconds = min(elapsed(now, self._counted_at) // 1000, _LATCH_SECONDS)
        self._counted_at = now - elapsed(now, self._counted_at) % 1000
        self._seconds_down = {n: earlier[n] + seconds if n in earlier else 1 for n in gate.held}
        for number, down in self._seconds_down.items():
            if down >= _LATCH_SECONDS and gate.is_a_layer_key(number):
                gate.held.remove(number)
                gate.latched.append(number)

    def _serve_the_port(self, now: int) -> bool:
        reporter = self.reporter
        if not (console and console.connected):
            self._told = self._greetings = 0
            if reporter:
                self._hang_up()
        elif reporter:
            return reporter.value.step(now) if reporter.value else reporter.step()
        elif self._greetings <= _GREETINGS:
            heard = console.read(console.in_waiting) if console.in_waiting else b""
            if self._greetings and b"#mines " in heard:
                from kmk_mines.app import port_parts

                self.reporter = late(port_parts.reporter, console, self._gate, self)
                unload(port_parts)
                return True
            if not self._greetings or elapsed(now, self._greeted_at) >= _GREETING_MS:
                self._greetings += 1
                self._greeted_at = now
                if self._greetings <= _GREETINGS and not console.out_waiting:
                    console.write(_GREETING)
        return False

    def _hang_up(self) -> None:
        reporter, self.reporter = self.reporter, None
        if console and reporter:
            if reporter.value:
                reporter.value.close()
            reporter.drop()
            console.reset_input_buffer()  # An answer left there would open the REPL.

    def _join_a_lesson(self) -> None:
        if not (self.place.has_usb or hasattr(self.role, "is_over")):
            from kmk_mines.app import port_parts

            code = late(port_parts.lesson, self._gate, self)
            code.get()
            code.drop()
            unload(port_parts)


def _takes_a_line() -> bool:
    """A terminal that has stopped reading would block `print`, and the keyboard with it."""
    return bool(console and console.connected and not console.out_waiting)


def has_terminal() -> bool:
    return bool(console and console.connected)
