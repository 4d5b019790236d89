"""Notices a hold of Hyper that began while idle, and keeps it from the computer meanwhile.

Hyper is recognised in the report, not in the keymap, so any spelling of it counts. A report
that was held back is sent before the next key is, so the computer misses no short press. What
the keymap does by itself meanwhile, such as jiggling the mouse, goes out without Hyper.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.adapter.compat.keymap import (
    argument,
    hyper_among,
    is_axis,
    is_hyper,
    parts_of,
    split_modifiers,
)
from kmk_mines.core import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.adapter.gate import Gate
    from kmk_mines.protocols import Key

_LAYER_WINDOW_MS = const(2000)


class Hyper:
    def __init__(self, gate: Gate, hold_ms: int) -> None:
        self.hold_ms = hold_ms
        self.why_no_start = ""  # Of the latest hold, until someone tells.
        self._gate = gate
        self._keyboard = gate.keyboard
        self.withheld: set[Key] | None = None
        self.pressed_at = self._woke_at = 0
        self._switch: int | None = None  # The latest key pressed: the one that must stay down.

    def watch(self) -> None:
        if self._gate.hyper:
            return
        self.why_no_start = ""
        self.withheld = self._switch = None
        self._layers = self._keyboard.active_layers[:]
        self._layered = self._typed = False
        self._gate.hyper = self

    def on_key(self, number: int, pressed: bool) -> None:
        """Called before KMK sees the event."""
        if self.withheld:
            if pressed or number == self._switch:
                reason = "another key was pressed" if pressed else "it was let go too soon"
                self.why_no_start = reason
                self._give_up()
        elif pressed:
            now = self._gate.clock()
            if self._switch is None:
                self._woke_at = now
                self._knobs = self._read_knobs()
                for key in self._keyboard.keys_pressed:
                    if split_modifiers(key)[0]:  # A sticky modifier, which Hyper would join.
                        self._give_up()
            elif self._typed or elapsed(now, self._woke_at) > _LAYER_WINDOW_MS:
                self._give_up()
            elif not (self._layered or self._gate.held or number == self._switch):
                self._give_up()  # Otherwise it may be Hyper on a layer, in a combo or a tap dance.
            self._switch = number
            self._key = self._keyboard._find_key_in_map(number)
            self.pressed_at = now

    def holds_back(self) -> bool:
        """Whether it has dealt with the report that KMK is about to send."""
        if self._switch is None:
            return False
        pressed = self._keyboard.keys_pressed
        keys = [key for key in pressed if not is_axis(key)]
        hyper = hyper_among(keys)  # Of separate modifier keys, the first has ended the watch.
        self._typed = len(keys) > len(hyper)
        if not (keys or self.withheld):
            return False
        if self._switch not in self._gate.held or self._typed and self._is_the_hands_doing():
            self._give_up()
        elif self.withheld and not self.withheld.issuperset(hyper):
            self._give_up()  # A modifier interrupted a hold-tap, and so turned it into Hyper.
        elif hyper:
            if not self.withheld:
                self._layers = self._keyboard.active_layers[:]
            self.withheld = set(keys)
            pressed.difference_update(hyper)
            try:
                self._gate.seal.send_report()
            finally:
                pressed.update(hyper)
            return True
        elif self.withheld:
            self._give_up()
        return False

    def is_complete(self, now: int) -> bool:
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

    def _is_the_hands_doing(self) -> bool:
        """Keys in the report are, unless the key that is down only gives Hyper or a layer."""
        if self._key in self._keyboard.keys_pressed and split_modifiers(self._key)[1]:
            return True  # The usual case, and the report is waiting.
        if self.pressed_at != self._woke_at:
            return True  # A combo may have kept an earlier key back.
        for part in parts_of(self._key):
            if is_hyper(part) or argument(part, "layer") is not None:
                return self._knobs != self._read_knobs()
        return True

    def _read_knobs(self) -> list[Any]:
        """Encoders send keys with no key event."""
        modules = self._keyboard.modules
        return [knob.get_state() for module in modules for knob in getattr(module, "encoders", ())]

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
