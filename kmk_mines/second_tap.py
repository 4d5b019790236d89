"""Keeps the second tap of a double tap on Hide from the computer, which has the keys again.

It is a unit of its own, since KMK's scheduler can go on pointing to a timer that has run, and
that keeps the timer's whole unit in RAM.
"""

from __future__ import annotations

from kmk_mines.shared.gestures import SLIP_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from keypad import Event

    from kmk_mines.resident.gate import Gate


class SecondTap:
    def __init__(self, gate: Gate, number: int) -> None:
        self._gate, self._number = gate, number
        self._take_event = gate.keyboard._handle_matrix_report
        gate.keyboard._handle_matrix_report = self._sift
        gate.keyboard.set_timeout(SLIP_MS, self._end)

    def _sift(self, event: Event) -> None:
        gate = self._gate
        try:
            if not (event.pressed and event.key_number == self._number) or gate.seal:
                self._take_event(event)
            elif self._number not in gate.swallowed:
                gate.swallowed.append(self._number)
        except Exception as error:
            if gate.event is event:  # It has passed the gate, so the fault is KMK's own.
                raise
            self._end()
            gate.keyboard.matrix_update_queue.insert(0, event)  # For the next pass.
            gate.guard.trip(error)

    def _end(self) -> None:
        self._number = -1  # Another of these may put `_sift` back.
        self._gate.keyboard._handle_matrix_report = self._take_event
