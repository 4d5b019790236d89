"""Closes the gate, and opens it again. The gate holds the seal for as long as it is closed."""

from __future__ import annotations

from keypad import Event
from kmk.keys import KC

from kmk_mines.resident.keys import ALT_OR_GUI, report_bits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.resident.gate import Gate


def close_the_gate(gate: Gate) -> None:
    """Stop all reports, and have KMK told that every key it holds has been let go."""
    if not gate.seal:
        gate.seal = Seal(gate)


class Seal:
    def __init__(self, gate: Gate) -> None:
        """It takes the next pass's key event: KMK's handlers need all the stack that typing has."""
        self._layer_keys: list[tuple[int, list[int]]] = []  # Each with the gate's list for it.
        self._gate = gate
        keyboard = gate.keyboard
        self._take_event = keyboard._handle_matrix_report
        keyboard.matrix_update_queue.insert(0, Event(0, False))
        keyboard._handle_matrix_report = self._release_all

    def _release_all(self, event: Event) -> None:
        gate = self._gate
        keyboard = gate.keyboard
        keyboard._handle_matrix_report = self._take_event
        if gate.seal is not self:  # A fault has opened the gate again.
            return
        try:
            if report_bits(keyboard.keys_pressed) & ALT_OR_GUI:
                # Windows opens a menu or an app if these come up with no key between.
                for change in (keyboard.keys_pressed.add, keyboard.keys_pressed.discard):
                    change(KC.F18)
                    gate.kmk_send_report()
            while gate.held or gate.latched:
                # A deferred press must come before its release, as it does in KMK's own loop.
                keyboard._process_resume_buffer()
                down, layers = gate.held or gate.latched, len(keyboard.active_layers)
                number = down.pop()
                is_a_layer_key = gate.is_a_layer_key(number)
                gate.swallowed.append(number)
                gate.kmk_take_event(Event(number, False))
                if is_a_layer_key and len(keyboard.active_layers) < layers:
                    self._layer_keys.insert(0, (number, down))
            keyboard._process_resume_buffer()
            if gate.mute_macros:
                gate.mute_macros(True)
            self.send_nothing()
        except Exception as error:
            gate.guard.trip(error)

    def send_nothing(self) -> None:
        """Empty all that reports are made from. Macros and mouse keys write straight into it."""
        keyboard = self._gate.keyboard
        # Until January 2025, mouse movement waits in `axes`.
        for keys in (keyboard.keys_pressed, getattr(keyboard, "axes", None)):
            if keys:
                for key in keys:
                    if hasattr(key, "delta"):
                        key.delta = 0
                keys.clear()
        self._gate.kmk_send_report()

    def lift(self) -> None:
        gate = self._gate
        if gate.mute_macros:
            gate.mute_macros(False)
        self.send_nothing()
        for number, down in self._layer_keys:
            # One that is still down counts again: it may be a switch.
            if number in gate.swallowed:
                gate.swallowed.remove(number)
                down.append(number)
                gate.kmk_take_event(Event(number, True))
