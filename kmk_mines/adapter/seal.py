"""The part of the gate that stops what does not come from a key: timers, encoders and macros."""

from __future__ import annotations

from keypad import Event

from kmk_mines.adapter.compat import forget_keys, is_plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.protocols import Key


class Seal:
    def __init__(self, gate: Gate) -> None:
        keyboard = gate.keyboard
        self.send_report = keyboard._send_hid
        self._gate = gate
        self._kmk_process_key = keyboard.process_key
        self._dropped: list[Key] = []  # Keys whose handler missed the press.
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
        while gate.held:
            # A deferred press must come before its release, as it does in KMK's own loop.
            keyboard._process_resume_buffer()
            number = gate.held.pop()
            gate.swallowed.append(number)
            gate.pass_to_kmk(Event(number, False))
        keyboard._process_resume_buffer()
        self._send_hid()

    def open(self) -> None:
        gate = self._gate
        gate.hyper = None
        gate.give_back()
        gate.keyboard.hid_pending = True  # Hyper may have been held back.
        if gate.closed:
            gate.closed = False
            forget_keys(gate.keyboard)

    def _process_key(self, key: Key, is_pressed: bool, int_coord: int | None = None) -> None:
        if is_pressed and self._gate.closed:
            # The release of a plain key is harmless, and may end a press from before the game.
            try:
                if not is_plain(key):
                    self._dropped.append(key)
            except Exception as error:
                self._gate.guard.trip(error)
            return
        if key in self._dropped:
            self._dropped.remove(key)
            if not is_pressed:
                return
        self._kmk_process_key(key, is_pressed, int_coord)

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
