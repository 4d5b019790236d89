"""The game's life on the USB half: gets it ready a file at a time, then feeds it key events."""

from __future__ import annotations

from kmk_mines.adapter.seal import Seal
from kmk_mines.loader import load, make, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from keypad import Event

    from kmk_mines.adapter.hyper import Hyper
    from kmk_mines.gestures import Gestures
    from kmk_mines.half import Half
    from kmk_mines.protocols import Screen


class Session:
    def __init__(self, half: Half) -> None:
        self.screen: Screen | None = None
        self._half = half
        self.gestures: Gestures | None = None
        self.hyper: Hyper | None = None
        self._loading: Iterator[None] | None = None
        Seal(half.gate)
        self.resumed = False

    @property
    def wants_to_hide(self) -> bool:
        return bool(self.screen and self.resumed and self.screen.wants_to_hide)

    def prepare(self) -> bool:
        """While idle, listen for Hyper and load the game. Return whether any work was done."""
        half, settings = self._half, self._half.settings
        if not half.can_be_seen():
            half.gate.hyper = None
            return self._look_for_an_output()
        may_start = settings["start"] == "hyper" and settings["idle_style"] != "iddqd"
        if may_start and not half.gate.hyper:
            hyper: Hyper = self.hyper or make("adapter.hyper", "Hyper", half)
            self.hyper = hyper
            hyper.watch()
            return True
        return self._load_next()

    def resume(self) -> bool:
        """Return False if the game could not be seen."""
        while not self._half.can_be_seen():
            if not self._look_for_an_output():
                return False
        self.resumed = False
        self.hyper = None  # Its RAM is needed in a game.
        unload("adapter.hyper")
        return True

    def pause(self, now: int) -> None:
        if self.screen and self.resumed:
            self.screen.pause(now)

    def step(self, event: Event | None, now: int, proved: int) -> bool:
        """`proved` is the time up to which every key event is known. Return whether it worked."""
        screen, gestures = self.screen, self.gestures
        if not screen or not gestures:
            self._load_next()
            return True
        if not self.resumed:
            self.resumed = True
            gestures.forget()
            screen.resume(now)
        if event:
            self._deliver(gestures, event, now)
            if event.pressed or screen.busy:
                return True
        elif gestures.check_holds(proved):
            return True
        return screen.step(now) or bool(event)

    def _look_for_an_output(self) -> bool:
        half = self._half
        return bool(not half.layout or half.parts.get("oled")) and half.load_next()

    def _load_next(self) -> bool:
        if self.screen:
            return False
        self._loading = self._loading or load("game_loader").load_game(self._half, self)
        for _ in self._loading:
            return True
        self._loading = None
        unload("game_loader")
        return True

    def _deliver(self, gestures: Gestures, event: Event, now: int) -> None:
        frame, numbers = self._half.frame, self._half.place.key_numbers
        try:
            slot = numbers.index(event.key_number)
        except ValueError:
            return
        if event.pressed:
            frame.pressed = slot
            gestures.press(slot, now)
        else:
            frame.pressed = -1
            gestures.release(slot, now)
