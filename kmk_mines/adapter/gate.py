"""The gate between the keys and the computer.

While it is closed nothing reaches the computer, and a release always belongs to whoever got
the press. KMK's hooks cannot promise that, so this and the seal wrap the keyboard's methods.
"""

from __future__ import annotations

from kmk_mines.guard import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from keypad import Event

    from kmk_mines.guard import Guard


class Gate:
    def __init__(self, keyboard: Any, guard: Guard) -> None:
        for name in ("_handle_matrix_report", "_process_resume_buffer", "_send_hid"):
            if not hasattr(keyboard, name):
                raise SetupError("this KMK is too old or too new: it has no " + name)
        self.keyboard = keyboard
        self.guard = guard
        self.closed = self._failed = False
        self.event: Event | None = None  # This pass's key event, until someone takes it.
        self.held: list[int] = []  # Key numbers whose press KMK got, oldest first.
        self.swallowed: list[int] = []  # Key numbers whose release KMK must not get.
        self.seal: Any = None
        self.hyper: Any = None  # Set while a hold of Hyper could start a game.
        self.before_key: Any = None
        self.pass_to_kmk = keyboard._handle_matrix_report
        keyboard._handle_matrix_report = self._take_event

    def open(self) -> None:
        if self.seal:
            self.seal.open()

    def _take_event(self, event: Event) -> None:
        self.event = event
        self.guard.rest = 0
        number, pressed = event.key_number, event.pressed
        swallowed = number in self.swallowed
        # A press may be lost on the link, and a tap dance crashes KMK on a release without one.
        wanted = pressed or number in self.held or self._failed and not swallowed
        try:
            # A fresh press also ends the old one, in case its release was lost on the link.
            if swallowed:
                self.swallowed.remove(number)
            elif number in self.held:
                self.held.remove(number)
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
