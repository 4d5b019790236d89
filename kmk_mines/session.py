"""The screens' life on the USB half: loads one at a time, feeds it key events, and saves."""

from __future__ import annotations

from micropython import const

from kmk_mines.adapter.seal import Seal
from kmk_mines.loader import load, make, unload
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from keypad import Event

    from kmk_mines.adapter.hyper import Hyper
    from kmk_mines.adapter.thumbs import Thumbs
    from kmk_mines.gestures import Gestures
    from kmk_mines.half import Half
    from kmk_mines.protocols import Kept, Screen

# Before a save in a game. It blocks, and the winner's wave takes this long.
_QUIET_MS = const(1000)
_WAY_OUT_MS = const(4000)


class Session:
    def __init__(self, half: Half) -> None:
        self.screen: Screen | None = None
        self.wanted: str = half.settings["game"]
        self.loaded = ""
        self.kept: Kept = {}  # The state of each game whose code is not loaded.
        self._half = half
        self.gestures: Gestures | None = None
        self.hyper: Hyper | None = None
        self._thumbs: Thumbs | None = None
        self._down: dict[int, int] = {}  # When each key was pressed, by its number.
        self._alone_since: int | None = None  # While one key is held for the way out.
        self._screen_has_it = False
        self._loading: Iterator[None] | None = None
        self._loads_ahead = half.loads_while_idle
        Seal(half.gate)
        self.resumed = self.wants_to_hide = self.was_hidden = False
        self._since = 0

    def prepare(self) -> bool:
        """While idle, watch for a start and load the game. Return whether any work was done."""
        half, gate = self._half, self._half.gate
        if not (half.layout and half.can_be_seen()):
            gate.hyper = gate.thumbs = None
            return self._look_for_an_output()
        if half.settings["idle_style"] != "iddqd":
            loaded = self._load_a_watcher()
            gate.thumbs = self._thumbs
            if self.hyper and not gate.hyper:
                self.hyper.watch()
            if loaded:
                return True
        try:
            return self._loads_ahead and self._load_next() or self._save()
        except MemoryError:
            if not half.show:
                raise
            # The start will make room: it unloads the watchers and the idle style.
            self._loads_ahead = False
            self._loading = None
            unload("game_loader")
            return True

    def load_the_start(self) -> None:
        while self._look_for_an_output() or self._load_a_watcher():
            pass

    def resume(self) -> bool:
        """Return False if the game could not be seen."""
        while not self._half.can_be_seen():
            if not self._look_for_an_output():
                return False
        self.resumed = self.wants_to_hide = False
        self.was_hidden = True
        self._down.clear()
        self._alone_since = None
        if self._half.loads_while_idle:  # Their RAM is needed in a game.
            self.hyper = self._thumbs = None
            for name in ("hyper", "thumbs", "compat.keymap", "start_key"):
                unload("adapter." + name)
        return True

    def pause(self, now: int) -> None:
        if self.screen and self.resumed:
            self.screen.pause(now)
        if self.wanted == "menu":
            self.wanted = self._half.settings["game"]
        self._save()  # Now, while the hands are still on their way back to typing.

    def step(self, event: Event | None, now: int, proved: int) -> bool:
        """`proved` is the time up to which every key event is known. Return whether it worked."""
        screen, gestures = self.screen, self.gestures
        if self._is_the_way_out(event, now, proved):
            if screen and self._screen_has_it:
                screen.take_back()
            self.wants_to_hide = True
            return True
        if self._load_next() or not screen or not gestures:
            half = self._half
            if event and event.pressed and half.layout:
                self.wants_to_hide = (
                    event.key_number == half.place.key_numbers[half.layout.controls[0]]
                )
            return True
        if not self.resumed:
            self.resumed = True
            self._screen_has_it = False
            gestures.forget()
            screen.wants = ""
            screen.resume(now, self.was_hidden)
            self.was_hidden = False
        if event:
            self._since = now
            self._deliver(gestures, event, now)
        if screen.wants == "hide":
            self.wants_to_hide = True
            return True
        if event:
            if event.pressed or screen.busy:
                return True
        elif gestures.check_holds(proved):
            return True
        if screen.step(now) or event:
            return True
        if screen.wants and screen.wants != "hide":
            screen.pause(now)
            self.wanted = screen.wants
            self.resumed = False
            return True
        return elapsed(now, self._since) > _QUIET_MS and self._save()

    def _is_the_way_out(self, event: Event | None, now: int, proved: int) -> bool:
        """One key alone, held long enough. It works on any layout, and even while loading."""
        down, since = self._down, self._alone_since
        if not event:
            return since is not None and elapsed(proved, since) + 1 >= _WAY_OUT_MS
        if down.pop(event.key_number, None) is not None or event.pressed:
            self._alone_since = None
            self._screen_has_it = False
        if event.pressed:
            # A key that seems to have been down for longer may have lost its release on the link.
            if not [at for at in down.values() if elapsed(now, at) < _WAY_OUT_MS]:
                self._alone_since = now
            down[event.key_number] = now
        return False

    def _load_a_watcher(self) -> bool:
        half = self._half
        if "thumbs" in half.ways and not self._thumbs:
            self._thumbs = make("adapter.thumbs", "Thumbs", half)
        elif half.settings["start"] == "hyper" and not self.hyper:
            # Even where the survey saw no Hyper: a macro, say, can hide one.
            self.hyper = make("adapter.hyper", "Hyper", half)
        else:
            return False
        return True

    def _save(self) -> bool:
        half = self._half
        if half.written is None or half.written == half.fields or half.gate.swallowed:
            return False
        half.written = half.fields[:]  # A write that fails waits for the next change.
        try:
            load("save").store(half)
        except Exception as error:
            print("Mines: cannot save:", repr(error))
        unload("save")
        return True

    def _look_for_an_output(self) -> bool:
        half = self._half
        return bool(not half.layout or half.parts.get("oled")) and half.load_next()

    def _load_next(self) -> bool:
        if self.loaded == self.wanted and not self._loading:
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
            self._screen_has_it = True
            gestures.press(slot, now)
        else:
            frame.pressed = -1
            gestures.release(slot, now)
