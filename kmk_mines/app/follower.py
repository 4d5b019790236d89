"""The role of the half without USB. It shows what it is told, or else goes idle by its own keys."""

from __future__ import annotations

from kmk_mines.core.frame import MODE
from kmk_mines.core.modes import AWAKE, KEY, PLAYING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.core.modes import Modes
    from kmk_mines.mirror.receiver import Receiver
    from kmk_mines.outputs.stage import Stage


class Follower:
    def __init__(self, gate: Gate, modes: Modes, stage: Stage, receiver: Receiver | None) -> None:
        self._frame = stage.frame
        self.stage = stage
        self.receiver = receiver
        self._gate = gate
        self._modes = modes

    def step(self, now: int) -> bool:
        """A pass does the first of these that has work."""
        receiver, stage = self.receiver, self.stage
        if receiver and receiver.listen(now):
            return True
        if receiver and receiver.following:
            # Receiving a key has taken its share of a pass.
            took_a_key = bool(self._gate.take_event())
            return (
                took_a_key or self._match_the_gate() or stage.draw_keys(now) or receiver.greet(now)
            )
        if receiver and receiver.greet(now):
            return True
        return not self._gate.event and stage.draw_keys(now) or self._follow_the_keys(now)

    def is_lively(self) -> bool:
        return self._frame.header[MODE] != AWAKE

    def retire(self, now: int) -> None:
        self.receiver = None
        self._modes.fire(KEY, now)

    def close(self) -> None:
        self.stage.close()

    def _match_the_gate(self) -> bool:
        """This half runs the keymap too, and a reset key under a cell must not fire."""
        gate = self._gate
        if gate.closed == (self._frame.header[MODE] >= PLAYING):
            return False
        (gate.open if gate.closed else gate.seal.close)()
        return True

    def _follow_the_keys(self, now: int) -> bool:
        event = self._gate.take_event()
        self._modes.follow(event, bool(self._gate.held), now)
        self._frame.enter(self._modes.mode)
        self._frame.set_layers(self._gate.keyboard.active_layers)
        return bool(event) or self.stage.is_behind()
