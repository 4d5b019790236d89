"""Watches for the holds that start a game: Hyper from idle, or two start keys.

It only looks on, and holds nothing back. Hyper is recognised in the reports, not in the keymap,
so any spelling of it counts.
"""

from __future__ import annotations

from micropython import const
from supervisor import ticks_ms

from kmk_mines.resident.clock import elapsed
from kmk_mines.resident.keys import HYPER, OTHER_KEYS, report_bits
from kmk_mines.resident.modes import AWAKE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kmk_mines.protocols import Key
    from kmk_mines.resident.gate import Gate
    from kmk_mines.resident.modes import Modes

_LAYER_WINDOW_MS = const(2000)


class Start:
    # The boot reads these from the keymap, the settings and the layout.
    ways: list[str]  # Of "hyper", "key", "keys" and "thumbs".
    hold_ms: int
    takes_hyper: bool  # Even if the keymap seems to have none: a macro can hide one.
    hyper_keys: list[Key]
    has_knobs: bool
    pair: Sequence[int] = ()  # Key numbers, of which any two are the start keys.
    pair_may_send = HYPER  # As `report_bits`.
    pair_needs_idle = False

    def __init__(self, gate: Gate, modes: Modes) -> None:
        self.is_requested = False  # Until the loop has dealt with it, or a key is pressed.
        self.began_idle = False
        self.pressed_at = self._woke_at = 0
        self._gate = gate
        self._modes = modes
        self._may_be_hyper = self._may_be_the_pair = self._has_changed_layer = False
        self._pressed = self._latest = -1  # The key that is yet to be weighed, and the last one.
        self._sending = self._sent = 0  # As `report_bits`: the latest report, and all since idle.
        self._layers: list[int] = []

    def see_key(self, number: int, pressed: bool) -> None:
        """Called before KMK sees the event. Whatever can wait is left for `weigh_the_press`."""
        layers = self._gate.keyboard.active_layers
        if self._modes.mode != AWAKE:
            self._layers[:] = layers
        elif self._may_be_hyper and layers != self._layers:
            self._has_changed_layer = True
        if pressed:
            self._pressed = number
            self.is_requested = False

    def weigh_the_press(self) -> None:
        """Called once the key's report has gone out, or else at the end of its pass."""
        number, self._pressed = self._pressed, -1
        if number < 0:
            return
        now, is_alone = ticks_ms(), len(self._gate.held) == 1
        if self._modes.mode != AWAKE:
            self._may_be_hyper = self.takes_hyper
            self._woke_at, self._sent = now, 0
            self._has_changed_layer = False
        elif self._may_be_hyper:
            self._may_be_hyper = self._may_lead_to_hyper(number, is_alone, now)
        if is_alone:
            self.began_idle = self._may_be_hyper or self._modes.mode != AWAKE
            self._may_be_the_pair = self.began_idle or not self.pair_needs_idle
        if number not in self.pair:
            self._may_be_the_pair = False
        self._latest, self.pressed_at = number, now

    def see_report(self) -> None:
        self.weigh_the_press()
        if self._may_be_hyper or self._may_be_the_pair:
            bits = self._sending = report_bits(self._gate.keyboard.keys_pressed)
            self._sent |= bits
            if 0 < bits & HYPER < HYPER:  # Four separate modifiers arrive one by one.
                self._may_be_hyper = False
            if bits & ~self.pair_may_send:
                self._may_be_the_pair = False

    def is_under_way(self) -> bool:
        held = self._gate.held
        is_hyper = self._may_be_hyper and self._sending == HYPER and self._latest in held
        return is_hyper or self._may_be_the_pair and len(held) == 2

    def is_complete(self, proved: int) -> bool:
        """True once for a hold. `proved` is the time up to which every key event is known."""
        # The pass that saw the press is the first millisecond of the hold.
        if not self.is_under_way() or elapsed(proved, self.pressed_at) + 1 < self.hold_ms:
            return False
        is_spoilt = self._is_spoilt()
        self._may_be_hyper = self._may_be_the_pair = False
        return not is_spoilt

    def _may_lead_to_hyper(self, number: int, is_alone: bool, now: int) -> bool:
        """A later key may be Hyper on a layer, the rest of a combo, or a tap dance's next tap."""
        if self._sent or elapsed(now, self._woke_at) > _LAYER_WINDOW_MS:
            return False
        if is_alone:
            return self._has_changed_layer or number == self._latest
        # But it must not be what interrupts a hold-tap, and so turns that into Hyper.
        return self._gate.keyboard._find_key_in_map(self._latest) not in self.hyper_keys

    def _is_spoilt(self) -> bool:
        """Whether the hands have done more than hold. What the keymap does by itself is not."""
        if self.pair_needs_idle:
            return False
        for module in self._gate.keyboard.modules:
            # A mouse key is down. The second name is from before March 2023.
            if getattr(module, "_movement", 0) or getattr(module, "_nav_key_activated", 0):
                return True
        if self._may_be_the_pair or not self._sent & OTHER_KEYS:
            return False
        # A combo may have kept an earlier key back, and a knob sends keys with no key event.
        return self.pressed_at != self._woke_at or self.has_knobs
