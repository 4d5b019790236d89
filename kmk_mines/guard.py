"""The crash guard: whatever goes wrong in this package, the keyboard goes on typing.

The first fault opens the gate and ends all games until the next restart; the legends carry on.
A second fault stops everything. No fault of ours ever reaches KMK.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.core import SetupError, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.app.runner import Runner
    from kmk_mines.protocols import Keyboard, Note, Settings

_NEVER = const(1 << 29)


class Guard:
    def __init__(self, arguments: Settings) -> None:
        # Passes until the next run, since reading the clock would add 0.05 ms to each of them.
        self.rest = _NEVER  # Set to 0 by whoever has news.
        self.gate: Gate | None = None
        self.runner: Runner | None = None
        self.notes: list[Note] = []
        self.cause: Note | None = None  # Of the first fault.
        self._rested = self._ran_at = 1
        self._arguments = arguments
        self._fault: str | None = None

    def attach(self, keyboard: Keyboard, copies: int) -> None:
        """Only the gate starts at boot: Split and the extensions may not have booted yet."""
        if self.gate:  # The keymap lists one Mines twice.
            return
        try:
            from kmk_mines.adapter.gate import Gate

            self.gate = Gate(keyboard, self)
            self.rest = 0
            if copies > 1:
                count = "two" if copies == 2 else copies
                self.notes.append(
                    ("copies", f"the keymap has {count} Mines(), and only the last runs")
                )
        except Exception as error:
            self.trip(error)

    def run(self) -> None:
        gate = self.gate
        if not gate:
            self.rest = _NEVER
            return
        try:
            if self.runner:
                now = gate.clock()
                rest = self.runner.step(now)
                if rest:  # A pass for each millisecond, or fewer if the loop has been slower.
                    rest = rest * self._rested // max(self._rested, elapsed(now, self._ran_at))
                self.rest = rest
                self._rested = rest or 1
                self._ran_at = now
            else:
                from kmk_mines.app.runner import Runner

                self.runner = Runner(gate, self._arguments, self.notes)
        except Exception as error:
            self.trip(error)

    def request_start(self) -> None:
        if self.gate and not self.gate.closed:
            self.gate.start_requested = True
            self.rest = 0

    def trip(self, error: Exception) -> None:
        self.rest = 0
        earlier, self._fault = self._fault, ""
        try:
            if self.gate and self.runner and earlier is None:
                self.runner.role.retire(self.gate.clock())
                self.gate.open()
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

    def stop(self) -> None:
        runner, self.runner = self.runner, None
        gate, self.gate = self.gate, None
        try:
            if gate:
                gate.open()
            if runner:
                runner.close()
        except Exception:
            pass  # An output that is already broken cannot be put away.


def _report(error: Exception) -> None:
    if isinstance(error, SetupError):
        print("Mines is off:", error.args[1])
        return
    import traceback

    print("Mines is off until the next restart; typing goes on. The cause:")
    traceback.print_exception(error)
    if isinstance(error, MemoryError) and __file__.endswith(".py"):
        print("The compiled files that `kmk-mines install` writes need far less RAM")
