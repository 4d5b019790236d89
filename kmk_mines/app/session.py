"""The screens' life: loads one at a time, gives it gestures, and handles Hide and Menu for all."""

from __future__ import annotations

from micropython import const

from kmk_mines.app.catalogue import MENU
from kmk_mines.app.loading import late
from kmk_mines.core import elapsed
from kmk_mines.core.frame import HIDE, MODE
from kmk_mines.core.gestures import HOLD, TAP, UNSURE
from kmk_mines.screens import AGAIN, LEAVE, STAY, TYPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from keypad import Event

    from kmk_mines.app.catalogue import Entry
    from kmk_mines.core.frame import Frame
    from kmk_mines.core.gestures import Gestures
    from kmk_mines.core.grid import Grid
    from kmk_mines.protocols import Loading, Snapshot
    from kmk_mines.screens import Screen
    from kmk_mines.store.store import Store

_QUIET_MS = const(1000)  # Before a save, which blocks. The winner's wave takes this long.
_AFTER_NEXT_MS = const(1500)


class Session:
    def __init__(
        self,
        grid: Grid,
        key_numbers: Sequence[int],
        frame: Frame,
        gestures: Gestures,
        store: Store,
        games: dict[str, Entry],
    ) -> None:
        self.store = store
        self.screen: Screen | None = None
        self.entry = games[store.settings["game"]]
        self.is_showing = self.wants_to_hide = False
        self._grid = grid
        self._key_numbers = key_numbers
        self._frame = frame
        self._games = games
        self._gestures = gestures
        self._code = late(self._load)
        self._snapshots: dict[Entry, Snapshot] = {}  # Of the screens that are not loaded.
        self._was_hidden = self._screen_got_the_press = False
        self._since = self._page = 0
        self._next_at: int | None = None
        self._cause = -1  # The key that last did something.

    def load_next(self) -> bool:
        """Take one step toward having the screen. Return False if there was none left."""
        return self._code.step()

    def put_away(self) -> None:
        """Unload the screen's code, and keep its state."""
        if self.screen:
            self._snapshots[self.entry] = self.screen.snapshot()
        self.screen = None
        self.is_showing = self._screen_got_the_press = False
        self._code.drop()

    def resume(self, key_number: int) -> None:
        """That is the key whose tap has started it, or -1."""
        numbers = self._key_numbers
        self._cause = numbers.index(key_number) if key_number in numbers else -1
        self.is_showing = self.wants_to_hide = False
        self._was_hidden, self._next_at = True, None
        self._gestures.forget(all_keys=True)
        self._open_a_page()

    def pause(self, now: int) -> None:
        if self.screen and self.is_showing:
            self.screen.pause(now)
        if self.entry is MENU:
            self._change_to(self._games[self.store.settings["game"]])
        self.store.save()  # Now, while the hands are still on their way back to typing.

    def step(self, event: Event | None, now: int, earliest: int, latest: int) -> bool:
        """The event happened between those times. With none, none has happened up to `latest`."""
        worked = self._work(event, now, earliest, latest)
        if self.is_showing and self._page != self._frame.header[MODE]:
            self._page = self._frame.header[MODE]
            self._gestures.ignore(self._cause, now)
        return worked

    def _work(self, event: Event | None, now: int, earliest: int, latest: int) -> bool:
        screen, gestures = self.screen, self._gestures
        if screen and not self.is_showing:
            self.is_showing = True
            gestures.forget(all_keys=False)
            screen.wants = STAY
            screen.resume(now, self._was_hidden)
            self._was_hidden = False
            self._page = self._frame.header[MODE]
            gestures.ignore(self._cause, now)
        if event:
            if event.key_number in self._key_numbers:
                self._since = now
                take = self._press if event.pressed else self._release
                take(self._key_numbers.index(event.key_number), now, earliest, latest)
            if screen and not (event.pressed or self.wants_to_hide or screen.is_busy()):
                screen.step(now)  # A short move shows a pass sooner.
            return True
        if gestures.is_the_way_out(latest):
            if screen and self._screen_got_the_press:
                screen.take_back()
            self.wants_to_hide = True
            return True
        if not screen:
            return self._code.step()
        slot = gestures.next_hold(latest)
        if slot >= 0 and self._hold(screen, slot):
            gestures.use_up(slot)
        if slot >= 0 or screen.step(now) or self._do_as_it_wants(screen, now):
            return True
        is_quiet = elapsed(now, self._since) > _QUIET_MS and not gestures.down_since
        return is_quiet and self.store.save()

    def _press(self, slot: int, now: int, earliest: int, latest: int) -> None:
        screen, grid = self.screen, self._grid
        frame = self._frame
        is_meant = self._gestures.press(slot, earliest, latest)
        self._screen_got_the_press = bool(screen) and is_meant
        if not screen:  # It is still loading, and the release would be forgotten.
            self.wants_to_hide = slot == grid.hide and is_meant
        elif is_meant:
            frame.pressed = slot
            screen.press(slot, latest)
            is_a_control = screen.has_controls and grid.cell_at(slot) < 0 and frame.faces[slot]
            self._name(bytes((frame.faces[slot], 0, 0)) if is_a_control else screen.name(slot))

    def _release(self, slot: int, now: int, earliest: int, latest: int) -> None:
        screen, grid = self.screen, self._grid
        self._frame.pressed = -1
        self._name(b"")
        is_read = bool(screen and (screen.has_controls and slot == grid.new or screen.name(slot)))
        pressed_at = self._gestures.down_since.get(slot, now)
        kind = self._gestures.release(slot, earliest, latest, is_read)
        if not screen:
            return
        screen.release(slot)
        is_a_button = slot == grid.hide or slot == grid.menu != grid.level
        if kind == UNSURE and screen.has_controls and is_a_button:
            kind = TAP  # A hold would come to the same.
        if kind != TAP and (kind != HOLD or self._hold(screen, slot)):
            return
        self._cause = slot
        if screen.has_controls and slot == grid.hide:
            self.wants_to_hide = True
        elif screen.has_controls and slot == grid.menu != grid.level:
            screen.wants = LEAVE
        elif not (screen.has_controls and slot == grid.new):
            screen.tap(slot, now)
        elif screen.is_won():
            self._next_at = now
            screen.tap(slot, now)
        elif self._next_at is None or elapsed(pressed_at, self._next_at) >= _AFTER_NEXT_MS:
            screen.tap(slot, now)

    def _hold(self, screen: Screen, slot: int) -> bool:
        """Return whether it has done something."""
        if screen.has_controls and slot == self._grid.level and self.entry is not MENU:
            screen.wants, self._cause = LEAVE, slot
            return True
        return screen.hold(slot)

    def _name(self, faces: bytes) -> None:
        if faces != self._frame.named:
            self._frame.named = faces
            self._frame.touch()

    def _do_as_it_wants(self, screen: Screen, now: int) -> bool:
        if screen.wants == TYPE:
            self.wants_to_hide = True
        elif screen.wants != STAY:
            screen.pause(now)
            other = self._games[self.store.settings["game"]] if self.entry is MENU else MENU
            self._change_to(self.entry if screen.wants == AGAIN else other)
            self._open_a_page()
        return screen.wants != STAY

    def _change_to(self, entry: Entry) -> None:
        self.put_away()
        self.entry = entry

    def _load(self) -> Loading[bool]:
        if not self._snapshots:  # No screen has been loaded yet.
            from kmk_mines.app import names

            yield names
        entry, store = self.entry, self.store
        record, snapshot = store.record(entry.fields), self._snapshots.get(entry)
        self.screen = yield from entry.load(self._grid, self._frame, record, snapshot, store)
        self._snapshots[entry] = None
        return True

    def _open_a_page(self) -> None:
        """Hide shows at once, even while the screen loads."""
        frame = self._frame
        frame.first_page = self.entry.first_page
        frame.turn_to(0)
        if not self.screen:
            frame.faces[self._grid.hide] = HIDE
            frame.touch()
