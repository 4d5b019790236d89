"""The crash guard: whatever goes wrong in this package, the keyboard goes on typing.

A fault ends the game, which opens the gate and gives the RAM back. After a shortage of RAM the
next start may try again. Any other fault ends all games until a restart, and a second one stops
the legends too. No fault of ours ever reaches KMK.
"""

from __future__ import annotations

import gc

from micropython import const

from kmk_mines.resident.clock import elapsed
from kmk_mines.resident.units import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.protocols import Keyboard, Note, Settings
    from kmk_mines.resident.gate import Gate
    from kmk_mines.resident.loop import Loop

_NEVER = const(1 << 29)


class SetupError(Exception):
    """The keymap lacks something. The arguments are a Note, whose words say what to do."""


class Guard:
    def __init__(self, arguments: Settings) -> None:
        self.arguments = arguments
        # Passes until the next run, since reading the clock would add 0.05 ms to each of them.
        self.rest = _NEVER  # Set to 0 by whoever has news.
        self.gate: Gate | None = None
        self.loop: Loop | None = None
        self.notes: list[Note] = []
        self.is_off = False  # Until a restart.
        self.cause: Note | None = None  # Of that, or else of the latest start's end for RAM.
        self._fault: Exception | None = None
        self._boot: Callable[[Guard, Gate], None] | None = None  # For the first pass.
        self._rested = 1

    def attach(self, keyboard: Keyboard) -> None:
        """Only the gate starts now: Split and the extensions may not have booted yet."""
        self.rest = 0
        try:
            if not self._boot:  # Or the keymap lists one Mines twice.
                self._boot = load("boot.boot").begin(self, keyboard)
        except Exception as error:
            self.trip(error)

    def run(self) -> None:
        loop = self.loop
        try:
            if loop and not self._fault:
                ran_at = loop.now
                rest = 0 if loop.step() else loop.rest_ms()
                if rest:  # A pass for each millisecond, or fewer if the loop has been slower.
                    rest = rest * self._rested // max(self._rested, elapsed(loop.now, ran_at))
                self.rest = rest
                self._rested = rest or 1
            elif not self._fault:
                self.rest = _NEVER
                boot, self._boot = self._boot, None
                if boot and self.gate:
                    boot(self, self.gate)
        except Exception as error:
            self.trip(error)
        if self._fault:
            self._recover(self._fault)

    def trip(self, error: Exception) -> None:
        """For code that KMK calls directly. The end of the pass has the stack to deal with it."""
        self._fault = self._fault or error
        self.rest = 0

    def stop(self) -> None:
        loop, self.loop = self.loop, None
        gate, self.gate = self.gate, None
        try:
            if gate:
                gate.watcher = None
                gate.open()
            if loop:
                loop.port.close()
                loop.abandon(for_good=True)
        except Exception:
            pass  # An output that is already broken cannot be put away.

    def _recover(self, error: Exception) -> None:
        self._fault, self.rest = None, 1
        is_a_shortage, was_off = isinstance(error, MemoryError), self.is_off
        self.is_off = was_off or not is_a_shortage
        try:
            if self.loop:
                self.loop.abandon(for_good=False)
        except Exception:
            pass  # It lets go of the game before anything that can fail.
        if not self.loop or was_off and not is_a_shortage or self.gate and self.gate.seal:
            self.stop()
        try:
            if self.is_off != was_off:
                self.cause = load("fault").explain(error)
            elif not self.cause:  # Told from here, since a full heap may not load a unit.
                gc.collect()
                free_kb = gc.mem_free() >> 10  # type: ignore[attr-defined]
                self.cause = "memory", f"a game needs up to 42 KB of RAM, and {free_kb} KB are free"
                print("Mines:", self.cause[1])
        except Exception:
            pass  # Typing matters more than the message.
