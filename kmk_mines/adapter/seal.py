"""The part of the gate that stops what does not come from a key: timers, encoders and macros."""

from __future__ import annotations

from keypad import Event

from kmk_mines.adapter.compat import forget_keys, is_plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.adapter.gate import Gate
    from kmk_mines.protocols import Key


class Seal:
    def __init__(self, gate: Gate) -> None:
        keyboard = gate.keyboard
        self.send_report = keyboard._send_hid
        self._gate = gate
        self._kmk_process_key = keyboard.process_key
        self._dropped: list[Key] = []  # Keys whose handler missed the press.
        self._layer_keys: list[tuple[int, list[int]]] = []  # Each with the gate's list for it.
        self._mute: Callable[[bool], None] | None = None
        if any([hasattr(part, "process_macro_async") for part in keyboard.modules]):
            from kmk_mines.adapter import macros

            self._mute = macros.mute
        keyboard.process_key = self._process_key
        keyboard._send_hid = self._send_hid
        gate.seal = self

    def close(self) -> None:
        """Stop all reports, and tell KMK that every key it holds has been let go."""
        gate, keyboard = self._gate, self._gate.keyboard
        gate.closed = True
        gate.hyper = gate.thumbs = None
        while gate.withheld:
            gate.swallowed.append(gate.withheld.pop().key_number)
        while gate.held or gate.latched:
            # A deferred press must come before its release, as it does in KMK's own loop.
            keyboard._process_resume_buffer()
            down, layers = gate.held or gate.latched, len(keyboard.active_layers)
            number = down.pop()
            is_a_layer_key = gate.is_a_layer_key(number)
            gate.swallowed.append(number)
            gate.pass_to_kmk(Event(number, False))
            if is_a_layer_key and len(keyboard.active_layers) < layers:
                self._layer_keys.insert(0, (number, down))
        keyboard._process_resume_buffer()
        if self._mute:
            self._mute(True)
        self._send_hid()

    def open(self) -> None:
        gate = self._gate
        gate.hyper = None
        gate.give_back()
        gate.keyboard.hid_pending = True  # Hyper may have been held back.
        if gate.closed:
            gate.closed = False
            if self._mute:
                self._mute(False)
            forget_keys(gate.keyboard)
            while self._layer_keys:  # One that is still down counts again: it may be a switch.
                number, down = self._layer_keys.pop(0)
                if number in gate.swallowed:
                    gate.swallowed.remove(number)
                    down.append(number)
                    gate.pass_to_kmk(Event(number, True))

    def _process_key(self, key: Key, is_pressed: bool, int_coord: int | None = None) -> None:
        if is_pressed and self._gate.closed:
            # The release of a plain key is harmless, and may end a press from before the game.
            try:
                if not is_plain(key):
                    self._dropped.append(key)
            except Exception as error:
                self._gate.guard.trip(error)
            return
        if is_pressed and self._gate.before_key:  # A knob sends its keys with no key event.
            self._before_key()
        if key in self._dropped:
            self._dropped.remove(key)
            if not is_pressed:
                return
        self._kmk_process_key(key, is_pressed, int_coord)

    def _before_key(self) -> None:
        try:
            self._gate.before_key()
        except Exception as error:
            self._gate.guard.trip(error)

    def _send_hid(self) -> None:
        gate = self._gate
        try:
            if gate.closed:
                forget_keys(gate.keyboard)
            elif gate.hyper and gate.hyper.holds_back():
                return
        except Exception as error:
            gate.guard.trip(error)
        self.send_report()
