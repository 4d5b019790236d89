"""The game's life on the USB half: loads it a file at a time, then feeds it key events."""

from __future__ import annotations

from random import randrange

from kmk_mines.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from keypad import Event

    from kmk_mines.gestures import Gestures
    from kmk_mines.half import Half
    from kmk_mines.protocols import Screen

# Each comes after those it imports, so that no pass compiles two.
_FILES = (
    "sheet",
    "outputs.console",
    "gestures",
    "grid",
    "mines.faces",
    "mines.board",
    "mines.classic",
    "mines.ripple",
    "mines.screen",
)


class Session:
    def __init__(self, half: Half) -> None:
        self._half = half
        self._loaded = 0
        self._parts: tuple[Screen, Gestures] | None = None
        self._resumed = False

    @property
    def screen(self) -> Screen | None:
        return self._parts[0] if self._parts else None

    @property
    def wants_to_hide(self) -> bool:
        return bool(self._parts and self._resumed and self._parts[0].wants_to_hide)

    def load_next(self) -> bool:
        """Take one more step of loading. Return False if there was none left."""
        if self._parts:
            return False
        half = self._half
        if self._loaded < len(_FILES):
            load(_FILES[self._loaded])
            self._loaded += 1
        else:
            half.add_console()
            deal = load("mines.classic").deal_classic
            screen = load("mines.screen").MinesScreen(half.layout, half.frame, deal, randrange)
            self._parts = screen, load("gestures").Gestures(screen, half.settings["flag_ms"])
        return True

    def resume(self) -> None:
        self._resumed = False

    def step(self, event: Event | None, now: int, proved: int) -> int:
        """`proved` is the time up to which every key event is known. Return the room left."""
        if not self._parts:
            self.load_next()
            return 0
        screen, gestures = self._parts
        if not self._resumed:
            self._resumed = True
            gestures.forget()
            screen.resume(now)
        if event:
            self._deliver(gestures, event, now)
        else:
            gestures.check_holds(proved)
        return screen.step(now)

    def _deliver(self, gestures: Gestures, event: Event, now: int) -> None:
        frame, numbers = self._half.frame, self._half.place.key_numbers
        if event.key_number not in numbers:
            return
        slot = numbers.index(event.key_number)
        if event.pressed:
            frame.pressed = slot
            gestures.press(slot, now)
        else:
            frame.pressed = -1
            gestures.release(slot, now)
        frame.touch()
