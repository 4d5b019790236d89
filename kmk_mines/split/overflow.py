"""A PIO link on firmware that cannot give it a ring: the state machine holds two key events.

A third that comes during a slow pass is lost. It may have been a release, so no key of the other
half stays down after that.
"""

from __future__ import annotations

from keypad import Event

from kmk_mines.shared.halves import slots_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.boot.place import Place
    from kmk_mines.resident.gate import Gate


class Overflow:
    def __init__(self, place: Place, gate: Gate) -> None:
        self._receiver = place.split._uart.rx_pio
        self._keys = place.split._uart_buffer
        self._numbers = bytes([place.key_numbers[slot] for slot in slots_of(place, is_own=False)])
        self._gate = gate

    def heal(self) -> None:
        """Call after each read."""
        if not self._receiver.rxstall:
            return
        self._receiver.clear_rxfifo()
        gate = self._gate
        if not gate.seal:  # In a game, a made-up release would open a cell.
            down = gate.held + [event.key_number for event in self._keys]
            self._keys.extend([Event(number, False) for number in self._numbers if number in down])
