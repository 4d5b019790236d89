"""Runs one half's role, and says how long the half may rest."""

from __future__ import annotations

from micropython import const
from usb_cdc import console

from kmk_mines.app.loading import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.adapter.survey import Hardware
    from kmk_mines.protocols import Note, Role, Settings
    from kmk_mines.store.store import Store

# With nothing to do, look again this often: animations move, and a hold-tap changes the layer.
_REST_MS = const(20)
_REST_BETWEEN_KEYS_MS = const(100)  # Awake with no key down. A sticky layer may still time out.


class Runner:
    def __init__(self, gate: Gate, arguments: Settings, notes: list[Note]) -> None:
        from kmk_mines.app import waiting

        self.notes = notes
        self.found: tuple[Store, Hardware] | None = None
        self._gate = gate
        self._told = 0  # How many of the notes a terminal has had.
        first = waiting.Waiting(self, gate, arguments)
        self.role: Role = first
        self.modes = first.modes
        unload(waiting)  # Its code goes when it has put another role in its place.

    def step(self, now: int) -> int:
        """Do one pass's work, and return how many milliseconds may go by before the next."""
        gate = self._gate
        if self.role.step(now):
            return 0
        if self._told < len(self.notes) and has_terminal() and not gate.held:
            print("Mines:", self.notes[self._told][1])
            self._told += 1
            return 0
        if gate.closed or gate.withheld or gate.hyper and gate.held:  # Timed on every pass.
            return 0
        rest = _REST_MS if gate.held or self.role.is_lively() else _REST_BETWEEN_KEYS_MS
        return min(rest, self.modes.time_left(now)) or rest


def has_terminal() -> bool:
    return bool(console and console.connected)
