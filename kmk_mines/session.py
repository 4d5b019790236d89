"""The game's life on the USB half: gets it ready a file at a time, then feeds it key events."""

from __future__ import annotations

from random import randrange

from kmk_mines.adapter.hyper import Hyper
from kmk_mines.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from keypad import Event

    from kmk_mines.gestures import Gestures
    from kmk_mines.half import Half
    from kmk_mines.protocols import Screen

# Each comes after those it imports, so that no pass compiles two.
_DEALER_FILES = {"fair": ("logic", "draft", "dealer"), "classic": ("logic", "classic")}
_GAME_FILES = ("board", "faces", "painter")


class Session:
    def __init__(self, half: Half) -> None:
        self.screen: Screen | None = None
        self._half = half
        self._hyper = Hyper(half.gate, half.modes.clock, half.settings["start_ms"])
        self._gestures: Gestures | None = None
        self._loading = self._load()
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
            self._hyper.watch()
            return True
        return self._load_next()

    def resume(self) -> bool:
        """Return False if the game could not be seen."""
        while not self._half.can_be_seen():
            if not self._look_for_an_output():
                return False
        self.resumed = False
        return True

    def pause(self, now: int) -> None:
        if self.screen and self.resumed:
            self.screen.pause(now)

    def explain(self, held_long: bool) -> bool:
        """Say why a hold of Hyper has started no game, if there was one. Return whether it did."""
        settings = self._half.settings
        reason, self._hyper.failure = self._hyper.failure, ""
        if held_long and settings["start"] != "hyper":
            reason = 'MINES_START is "key"'
        elif held_long and settings["idle_style"] == "iddqd":
            reason = "the idle style is iddqd"
        elif held_long:
            reason = f"the keyboard was awake. It is idle after {settings['idle_seconds']} s"
        if reason and self._half.has_terminal():
            print("Mines: Hyper started no game:", reason)
        return bool(reason)

    def step(self, event: Event | None, now: int, proved: int) -> bool:
        """`proved` is the time up to which every key event is known. Return whether it worked."""
        screen, gestures = self.screen, self._gestures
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
        for _ in self._loading:
            return True
        return False

    def _load(self) -> Iterator[None]:
        half = self._half
        while half.load_next():
            yield None
        dealer = half.settings["deal"]
        for name in _DEALER_FILES[dealer] + _GAME_FILES:  # The largest while there is most room.
            load("mines." + name)
            yield None
        for name in ("grid", "gestures"):
            load(name)
            yield None
        if half.settings["find_leds"] == "yes":
            screen = load("led_finder").LedFinder(half)
        else:
            deal = getattr(load("mines." + _DEALER_FILES[dealer][-1]), "deal_" + dealer)
            screen = load("mines.screen").MinesScreen(half.layout, half.frame, deal, randrange)
        self._gestures = load("gestures").Gestures(screen, half.settings["flag_ms"])
        self.screen = screen
        yield None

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
