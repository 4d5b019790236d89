"""The screens' life: loads one at a time, gives it gestures, and handles Hide and Menu for all."""

from __future__ import annotations

from micropython import const

from kmk_mines.app.catalogue import MENU
from kmk_mines.app.loading import late
from kmk_mines.core import elapsed
from kmk_mines.core.frame import HIDE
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
        self._since = 0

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

    def resume(self) -> None:
        self.is_showing = self.wants_to_hide = False
        self._was_hidden = True
        self._gestures.forget(all_keys=True)
        self._open_a_page()

    def pause(self, now: int) -> None:
        if self.screen and self.is_showing:
            self.screen.pause(now)
        if self.entry is MENU:
            self._change_to(self._games[self.store.settings["game"]])
        self.store.save()  # Now, while the hands are still on their way back to typing.

    def step(self, event: Event | None, now: int, proved: int) -> bool:
        """`proved` is the time up to which every key event is known. Return whether it worked."""
        screen, gestures = self.screen, self._gestures
        if screen and not self.is_showing:
            self.is_showing = True
            gestures.forget(all_keys=False)
            screen.wants = STAY
            screen.resume(now, self._was_hidden)
            self._was_hidden = False
        if event:
            self._take(event, now)
            if screen and not (event.pressed or self.wants_to_hide or screen.is_busy()):
                screen.step(now)  # A short move shows a pass sooner.
            return True
        if gestures.is_the_way_out(proved):
            if screen and self._screen_got_the_press:
                screen.take_back()
            self.wants_to_hide = True
            return True
        if not screen:
            return self._code.step()
        if self._hold(screen, proved) or screen.step(now) or self._do_as_it_wants(screen, now):
            return True
        is_quiet = elapsed(now, self._since) > _QUIET_MS and not gestures.down_since
        return is_quiet and self.store.save()

    def _take(self, event: Event, now: int) -> None:
        if event.key_number not in self._key_numbers:
            return
        slot = self._key_numbers.index(event.key_number)
        screen, grid = self.screen, self._grid
        self._since = now
        if event.pressed:
            self._gestures.press(slot, now)
            self._screen_got_the_press = bool(screen)
            if screen:
                self._frame.pressed = slot
                screen.press(slot, now)
            else:  # The screen is still loading, and the release would be forgotten.
                self.wants_to_hide = slot == grid.hide
            return
        self._frame.pressed = -1
        if not (self._gestures.release(slot) and screen):
            return
        if screen.has_controls and slot == grid.hide:
            self.wants_to_hide = True
        elif screen.has_controls and slot == grid.menu != grid.level:
            screen.wants = LEAVE
        elif screen.tap(slot, now):
            self._gestures.ignore_a_bounce(slot, now)

    def _hold(self, screen: Screen, proved: int) -> bool:
        slot = self._gestures.next_hold(proved)
        if slot < 0:
            return False
        if screen.has_controls and slot == self._grid.level and self.entry is not MENU:
            screen.wants = LEAVE
            self._gestures.use_up(slot)
        elif screen.hold(slot):
            self._gestures.use_up(slot)
        return True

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
