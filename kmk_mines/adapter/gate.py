"""The gate between the keys and the computer.

While it is closed nothing reaches the computer, and a release always belongs to whoever got
the press, so nothing sticks afterwards. KMK's public hooks cannot promise that: hold-taps,
encoders and macros all pass them by. So three methods are wrapped on the keyboard instance,
which works at any place in `keyboard.modules`.
"""

from __future__ import annotations

from keypad import Event

from kmk_mines.guard import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.adapter.hyper import Hyper
    from kmk_mines.guard import Guard
    from kmk_mines.protocols import Key, Keyboard


class Gate:
    def __init__(self, keyboard: Keyboard, guard: Guard) -> None:
        try:
            self._kmk_take_event = keyboard._handle_matrix_report
            self._kmk_process_key = keyboard.process_key
            self._kmk_resume_keys = keyboard._process_resume_buffer
            self.send_report = keyboard._send_hid
        except AttributeError as error:
            raise SetupError(f"this KMK is too old or too new ({error})") from None
        self.keyboard = keyboard
        self.closed = False
        self.event: Event | None = None  # This pass's key event, until someone takes it.
        self.held: list[int] = []  # Key numbers whose press KMK got, oldest first.
        self.hyper: Hyper | None = None  # Set while a hold of Hyper could start a game.
        self.before_key: Callable[[], None] | None = None
        self._guard = guard
        self._swallowed: list[int] = []  # Key numbers whose release KMK must not get.
        self._dropped: list[Key] = []  # Keys whose handler missed the press.
        keyboard._handle_matrix_report = self._take_event
        keyboard.process_key = self._process_key
        keyboard._send_hid = self._send_hid

    def close(self) -> None:
        """Stop all reports, and tell KMK that every key it holds has been let go."""
        self.closed = True
        self.hyper = None
        while self.held:
            # A deferred press must come before its release, as it does in KMK's own loop.
            self._kmk_resume_keys()
            number = self.held.pop()
            self._swallowed.append(number)
            self._kmk_take_event(Event(number, False))
        self._kmk_resume_keys()
        self._send_hid()

    def open(self) -> None:
        self.hyper = None
        self.keyboard.hid_pending = True  # Hyper may have been held back.
        if self.closed:
            self.closed = False
            self._forget_keys()

    def _take_event(self, event: Event) -> None:
        self.event = event
        self._guard.rest_ms = 0
        number = event.key_number
        try:
            if self.before_key:
                self.before_key()
            if self.hyper:
                self.hyper.on_key(number, event.pressed)
        except Exception as error:
            self._guard.trip(error)
        if self._is_for_kmk(number, event.pressed):
            self._kmk_take_event(event)

    def _is_for_kmk(self, number: int, pressed: bool) -> bool:
        # A fresh press also ends the old one, in case its release was lost on the link.
        swallowed = number in self._swallowed
        if swallowed:
            self._swallowed.remove(number)
        elif number in self.held:
            self.held.remove(number)
        if not pressed:
            return not (swallowed or self.closed)
        try:
            (self._swallowed if self.closed else self.held).append(number)
        except MemoryError as error:
            self._guard.trip(error)
        return not self.closed

    def _process_key(self, key: Key, is_pressed: bool, int_coord: int | None = None) -> None:
        if self.closed and is_pressed:
            # The release of a plain key is harmless, and may end a press from before the game.
            if not hasattr(key, "code"):
                try:
                    self._dropped.append(key)
                except MemoryError as error:
                    self._guard.trip(error)
            return
        if key in self._dropped:
            self._dropped.remove(key)
            if not is_pressed:
                return
        self._kmk_process_key(key, is_pressed, int_coord)

    def _send_hid(self) -> None:
        try:
            if self.closed:
                self._forget_keys()
            elif self.hyper and self.hyper.holds_back():
                return
        except Exception as error:
            self._guard.trip(error)
        self.send_report()

    def _forget_keys(self) -> None:
        """Macros and mouse keys write straight into the set that reports are made from."""
        keys = self.keyboard.keys_pressed
        for key in keys:
            if hasattr(key, "delta"):
                key.delta = 0
        keys.clear()
