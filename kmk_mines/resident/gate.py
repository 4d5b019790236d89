"""The gate between the keys and the computer.

While it is closed nothing reaches the computer, and a release always belongs to whoever got the
press. KMK's hooks cannot promise that, so it wraps three methods of the keyboard: one for key
events, one for what timers and encoders press, and one for the reports that macros send.
"""

from __future__ import annotations

from keypad import Event
from micropython import const

from kmk_mines.resident.clock import elapsed
from kmk_mines.resident.keys import argument, is_plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.protocols import Key, Keyboard
    from kmk_mines.resident.guard import Guard
    from kmk_mines.resident.start import Start
    from kmk_mines.shared.seal import Seal

_LATCH_MS = const(60_000)


class Gate:
    def __init__(self, keyboard: Keyboard, guard: Guard) -> None:
        self.keyboard = keyboard
        self.seal: Seal | None = None  # While it is closed.
        self.event: Event | None = None  # This pass's key event, until the loop takes it.
        self.held: list[int] = []  # Key numbers whose press KMK got, oldest first.
        self.watcher: Start | None = None
        self.mute_macros: Callable[[bool], None] | None = None
        self.before_key: Callable[[], None] | None = None  # Before a key that is not plain acts.
        self.guard = guard
        self._has_failed = False  # Then `held` may lack a key.
        self._held_since: dict[int, int] = {}
        self.latched: list[int] = []  # Layer keys that were held for a minute.
        self.swallowed: list[int] = []  # Key numbers whose release KMK must not get.
        self._dropped: list[Key] = []  # Keys whose handler missed the press.
        self.kmk_take_event = keyboard._handle_matrix_report
        self._kmk_process_key = keyboard.process_key
        self.kmk_send_report = keyboard._send_hid
        keyboard._handle_matrix_report = self._take_event
        keyboard.process_key = self._process_key
        keyboard._send_hid = self._send_report

    def open(self) -> None:
        seal, self.seal = self.seal, None
        if seal:
            seal.lift()

    def find_latches(self, now: int) -> None:
        """A layer key that stays down is a switch, and must not keep the keyboard awake."""
        for number in self.held:
            since = self._held_since.setdefault(number, now)
            if elapsed(now, since) >= _LATCH_MS and self.is_a_layer_key(number):
                self.held.remove(number)
                self.latched.append(number)

    def is_a_layer_key(self, number: int) -> bool:
        """And nothing more: no hold-tap, and no `KC.LM` with its modifier."""
        key = getattr(self.keyboard, "_coordkeys_pressed", {}).get(number)
        key = key or self.keyboard._find_key_in_map(number)
        is_more = argument(key, "tap") or argument(key, "key") or argument(key, "kc")
        return argument(key, "layer") is not None and not is_more

    def _take_event(self, event: Event) -> None:
        self.event = event
        self.guard.rest = 0
        number, pressed = event.key_number, event.pressed
        swallowed, was_down = number in self.swallowed, number in self.held
        # A press may be lost on the link, and a tap dance crashes KMK on a release without one.
        wanted = pressed or was_down or self._has_failed and not swallowed
        try:
            # A fresh press also ends the old one, in case its release was lost on the link.
            if swallowed:
                self.swallowed.remove(number)
            elif was_down:
                self.held.remove(number)
            elif number in self.latched:
                self.latched.remove(number)
                wanted = was_down = True
            if number in self._held_since:
                del self._held_since[number]
            if pressed and was_down and self.is_a_layer_key(number):
                # KMK counts these presses, so without that release the layer would never end.
                self.keyboard.matrix_update_queue.insert(0, event)
                event, pressed = Event(number, False), False
            if pressed:
                (self.swallowed if self.seal else self.held).append(number)
            if self.watcher and not self.seal:
                self.watcher.see_key(number, pressed)
        except Exception as error:
            self._has_failed = True
            self.guard.trip(error)
        if wanted and not self.seal:
            self.kmk_take_event(event)

    def _process_key(self, key: Key, is_pressed: bool, int_coord: int | None = None) -> None:
        try:
            if is_pressed and self.seal:
                # The release of a plain key is harmless, and may end a press from before the game.
                if not is_plain(key):
                    self._dropped.append(key)
            elif is_pressed and self.before_key and not is_plain(key):
                self.before_key()
        except Exception as error:
            self.guard.trip(error)
        if is_pressed and self.seal:
            return
        if key in self._dropped:
            self._dropped.remove(key)
            if not is_pressed:
                return
        self._kmk_process_key(key, is_pressed, int_coord)

    def _send_report(self) -> None:
        if not self.seal:
            self.kmk_send_report()
        try:
            if self.seal:
                self.seal.send_nothing()
            elif self.watcher:
                self.watcher.see_report()
        except Exception as error:
            self.guard.trip(error)
