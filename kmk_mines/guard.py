"""The crash guard: whatever goes wrong in this package, the keyboard goes on typing.

The first fault opens the gate and ends all games until the next restart; the legends carry on.
A second fault stops everything. No fault of ours ever reaches KMK.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.adapter.gate import Gate
    from kmk_mines.half import Half
    from kmk_mines.protocols import Keyboard, Note, Settings

_NEVER = const(1 << 29)


class SetupError(Exception):
    """The keymap lacks something. The arguments are a Note, whose words say what to do."""


class Guard:
    def __init__(self, arguments: Settings) -> None:
        self.clock: Callable[[], int] = int
        # Passes until the next run, since reading the clock would add 0.05 ms to each of them.
        self.rest = _NEVER  # Set to 0 by whoever has news.
        self._rested = self._ran_at = 1
        self.half: Half | None = None
        self._arguments = arguments
        self._gate: Gate | None = None
        self._fault: str | None = None
        self.cause: Note | None = None  # Of the first fault.
        self.copies = 1  # Of Mines, in the keymap.

    def attach(self, keyboard: Keyboard) -> None:
        """Only the gate starts at boot: Split and the extensions may not have booted yet."""
        if self._gate:  # The keymap lists one Mines twice.
            return
        try:
            from supervisor import ticks_ms

            from kmk_mines.adapter.gate import Gate

            self.clock = ticks_ms
            self._gate = Gate(keyboard, self)
            self.rest = 0
        except Exception as error:
            self.trip(error)

    def run(self) -> None:
        if not self._gate:
            self.rest = _NEVER
            return
        try:
            if self.half:
                now = self.clock()
                rest = self.half.step(now)
                if rest:  # A pass for each millisecond, or fewer if the loop has been slower.
                    rest = rest * self._rested // max(self._rested, elapsed(now, self._ran_at))
                self.rest = rest
                self._rested = rest or 1
                self._ran_at = now
            else:
                from kmk_mines.half import Half

                self.half = Half(self._gate, self, self._arguments)
        except Exception as error:
            self.trip(error)

    def request_start(self) -> None:
        if self.half:
            self.half.modes.start_requested = True
            self.rest = 0

    def trip(self, error: Exception) -> None:
        self.rest = 0
        earlier, self._fault = self._fault, ""
        try:
            if self.half and earlier is None:
                self._retire_games(self.half)
            else:
                self.stop()
        except Exception:
            self.stop()
        try:
            self._fault = repr(error)
            self.cause = self.cause or (
                error.args if isinstance(error, SetupError) else ("fault", self._fault)
            )
            if self._fault != earlier or isinstance(error, SetupError):
                _report(error)
        except MemoryError:
            pass  # Typing matters more than the message.

    def _retire_games(self, half: Half) -> None:
        half.may_follow = False
        if half.show:
            half.show.follower = None
        half.modes.retire(self.clock())
        half.gate.open()

    def stop(self) -> None:
        half, self.half = self.half, None
        gate, self._gate = self._gate, None
        try:
            if gate:
                gate.open()
            if half and half.show:
                half.show.stage.close()
        except Exception:
            pass  # An output that is already broken cannot be put away.


def _report(error: Exception) -> None:
    if isinstance(error, SetupError):
        print("Mines is off:", error.args[1])
        return
    import traceback

    print("Mines is off until the next restart; typing goes on. The cause:")
    traceback.print_exception(error)
