"""The gate between the keys and the computer.

While it is closed nothing reaches the computer, and a release always belongs to whoever got
the press. KMK's hooks cannot promise that, so this and the seal wrap the keyboard's methods.
"""

from __future__ import annotations

from keypad import Event
from supervisor import ticks_ms

from kmk_mines.core import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Minder


class Gate:
    def __init__(self, keyboard: Any, guard: Minder) -> None:
        for name in ("_handle_matrix_report", "_process_resume_buffer", "_send_hid"):
            if not hasattr(keyboard, name):
                raise SetupError("kmk", "this KMK is too old or too new: it has no " + name)
        self.keyboard = keyboard
        self.guard = guard
        self.clock = ticks_ms
        self.closed = self.start_requested = self._failed = False
        self.event: Event | None = None  # This pass's key event, until someone takes it.
        self.held: list[int] = []  # Key numbers whose press KMK got, oldest first.
        self.latched: list[int] = []  # Layer keys that were among those for a minute.
        self.swallowed: list[int] = []  # Key numbers whose release KMK must not get.
        self.withheld: list[Event] = []  # Presses that may yet be the start with two thumbs.
        self.seal: Any = None
        self.thumbs: Any = None  # Set while that start is possible.
        self.hyper: Any = None  # Set while a hold of Hyper could start a game.
        self.before_key: Any = None
        self.pass_to_kmk = keyboard._handle_matrix_report
        keyboard._handle_matrix_report = self._on_event

    def take_event(self) -> Event | None:
        event, self.event = self.event, None
        return event

    def open(self) -> None:
        if self.seal:
            self.seal.open()

    def give_back(self) -> None:
        """The thumbs start nothing. KMK takes their presses next, one a pass."""
        self.thumbs = None
        while self.withheld:
            self.keyboard.matrix_update_queue.insert(0, self.withheld.pop())

    def is_a_layer_key(self, number: int) -> bool:
        """And nothing more: no hold-tap, and no `KC.LM` with its modifier."""
        key = getattr(self.keyboard, "_coordkeys_pressed", {}).get(number)
        key = key or self.keyboard._find_key_in_map(number)
        key = getattr(key, "meta", key)
        is_more = hasattr(key, "tap") or getattr(key, "key", None) or getattr(key, "kc", None)
        return getattr(key, "layer", None) is not None and not is_more

    def _puts_off(self, number: int, pressed: bool) -> bool:
        ahead = len(self.withheld)
        try:
            if self.thumbs.keeps(number, pressed):
                return True
        except Exception as error:
            self.guard.trip(error)
        self.give_back()
        if ahead:
            self.keyboard.matrix_update_queue.insert(ahead, Event(number, pressed))
        return ahead > 0

    def _on_event(self, event: Event) -> None:
        self.event = event
        self.guard.rest = 0
        number, pressed = event.key_number, event.pressed
        if self.thumbs and self._puts_off(number, pressed):
            return
        swallowed, was_down = number in self.swallowed, number in self.held
        # A press may be lost on the link, and a tap dance crashes KMK on a release without one.
        wanted = pressed or was_down or self._failed and not swallowed
        try:
            # A fresh press also ends the old one, in case its release was lost on the link.
            if swallowed:
                self.swallowed.remove(number)
            elif was_down:
                self.held.remove(number)
            elif number in self.latched:
                self.latched.remove(number)
                wanted = was_down = True
            if pressed and was_down and self.is_a_layer_key(number):
                # KMK counts these presses, so without that release the layer would never end.
                self.keyboard.matrix_update_queue.insert(0, event)
                event, pressed = Event(number, False), False
            if self.before_key:
                self.before_key()
            if self.hyper:
                self.hyper.on_key(number, pressed)
            if pressed:
                (self.swallowed if self.closed else self.held).append(number)
        except Exception as error:
            self._failed = True  # So `held` may lack a key.
            self.guard.trip(error)
        if wanted and not self.closed:
            self.pass_to_kmk(event)
