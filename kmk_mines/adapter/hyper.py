"""Notices a hold of Hyper that began while idle, and keeps it from the computer meanwhile.

Hyper is recognised in the report, not in the keymap, so any spelling of it counts. A report
that was held back is sent before anything else is, so the computer misses no short press.
"""

from __future__ import annotations

from kmk_mines.adapter.start_key import is_only_hyper
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.half import Half
    from kmk_mines.protocols import Key

_LAYER_WINDOW_MS = 2000


class Hyper:
    def __init__(self, half: Half) -> None:
        self.hold_ms: int = half.settings["start_ms"]
        self._half = half
        self._gate = half.gate
        self._clock = half.modes.clock
        self._keyboard = half.gate.keyboard
        self.withheld: set[Key] | None = None
        self.pressed_at = self._woke_at = 0
        self._failure = ""  # Why the latest hold came to nothing, until someone tells.
        self._switch: int | None = None  # The latest key pressed: the one that must stay down.

    def watch(self) -> None:
        """The keyboard is idle: the next press may be the hold."""
        self.withheld = self._switch = None
        self._layers = self._keyboard.active_layers[:]
        self._layered = False
        self._gate.hyper = self

    def on_key(self, number: int, pressed: bool) -> None:
        """Called before KMK sees the event."""
        if self.withheld:
            if pressed or number == self._switch:
                self._failure = "another key was pressed" if pressed else "it was let go too soon"
                self._give_up()
        elif pressed:
            now = self._clock()
            if self._switch is None:
                self._woke_at = now
            elif elapsed(now, self._woke_at) > _LAYER_WINDOW_MS or not (
                # A later key may be Hyper on a layer, in a combo or in a tap dance.
                self._layered or self._gate.held or number == self._switch
            ):
                self._give_up()
            self._switch = number
            self.pressed_at = now

    def holds_back(self) -> bool:
        """Whether the report that KMK is about to send must wait."""
        keys = self._keyboard.keys_pressed
        if self._switch is None or not (keys or self.withheld):
            return False
        if self._switch in self._gate.held and is_only_hyper(keys):
            if not self.withheld:
                self.withheld = set(keys)
                self._layers = self._keyboard.active_layers[:]
            self._keyboard.hid_pending = False
            return True
        self._give_up()
        return False

    def is_complete(self, now: int) -> bool:
        """Called once a pass, with the time up to which every key event is known."""
        layers = self._keyboard.active_layers
        if self.withheld:
            if len(layers) <= len(self._layers):
                # The pass that saw the press is the first millisecond of the hold.
                return elapsed(now, self.pressed_at) + 1 >= self.hold_ms
            self._give_up()  # A layer key interrupted a hold-tap, and so turned it into Hyper.
        elif self._switch is not None:
            self._layered = self._layered or layers != self._layers
            if elapsed(now, self.pressed_at) > _LAYER_WINDOW_MS:
                self._give_up()
        return False

    def tell_failure(self) -> bool:
        """Say why a hold from idle came to nothing, if one did. Return whether one did."""
        reason, self._failure = self._failure, ""
        if reason and self._half.has_terminal():
            print("Mines: Hyper started no game:", reason)
        return bool(reason)

    def _give_up(self) -> None:
        self._gate.hyper = None
        withheld, self.withheld = self.withheld, None
        if withheld:
            keyboard = self._keyboard
            keys, keyboard.keys_pressed = keyboard.keys_pressed, withheld
            try:
                self._gate.seal.send_report()
            finally:
                keyboard.keys_pressed = keys
                keyboard.hid_pending = True
