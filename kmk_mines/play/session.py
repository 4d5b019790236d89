"""A game from its start until Hide: gives gestures to one screen at a time, and handles Menu."""

from __future__ import annotations

import gc

from micropython import const

from kmk_mines.play.store import Store
from kmk_mines.resident.clock import SLOW_PASS_MS, elapsed
from kmk_mines.resident.modes import HIDE, START
from kmk_mines.resident.units import load
from kmk_mines.shared.catalogue import GAMES, MENU, TODAY
from kmk_mines.shared.gestures import HOLD, TAP, UNSURE, Gestures
from kmk_mines.shared.header import MODE
from kmk_mines.shared.screen import AGAIN, LEAVE, STAY
from kmk_mines.shared.seal import close_the_gate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from keypad import Event

    from kmk_mines.protocols import OpenScreen
    from kmk_mines.resident.loop import Loop
    from kmk_mines.second_tap import SecondTap
    from kmk_mines.shared.catalogue import Entry
    from kmk_mines.shared.screen import Screen
    from kmk_mines.stage.stage import Stage
    from kmk_mines.survey.survey import Findings

_QUIET_MS = const(1000)  # Before a save, which blocks. The winner's wave takes this long.
_AFTER_NEXT_MS = const(1500)


class Session:
    def __init__(self, loop: Loop, found: Findings) -> None:
        held, numbers = loop.gate.held, loop.place.key_numbers
        start = loop.start
        self._cause = -1  # The slot that last changed the screen. At first, that of KC.MINES.
        if held and held[-1] in numbers and elapsed(loop.now, start.pressed_at) + 1 < start.hold_ms:
            self._cause = numbers.index(held[-1])
        close_the_gate(loop.gate)
        loop.modes.fire(START, loop.now)
        self._stage: Stage = loop.stage or load("stage.stage").Stage(loop)
        stage = loop.stage = self._stage
        self.store = Store(found)
        self.gestures = Gestures(found.settings["flag_ms"])
        self.entry = self._chosen_game()
        self.screen: Screen | None = None
        self._is_showing = self._screen_got_the_press = False
        self._was_hidden = True
        self._gate = loop.gate
        self._place = loop.place
        self._modes = loop.modes
        self._grid = stage.grid
        self._frame = stage.frame
        self._snapshots = found.snapshots
        self._open_screen: OpenScreen | None = None
        self._second_tap: type[SecondTap] | None = None
        self._since = self._page = 0
        self._next_at: int | None = None

    def step(self, event: Event | None, now: int, proved: int) -> bool:
        """`proved` is the time up to which every key event is known."""
        screen = self.screen
        if event and event.key_number in self._place.key_numbers:
            slot, self._since = self._place.key_numbers.index(event.key_number), now
            screen = screen if self._is_showing else None
            earliest, latest = self._when(event, now, proved)
            if event.pressed:
                self._press(screen, slot, now, earliest, latest)
            else:
                self._release(screen, slot, now, earliest, latest)
                if screen and not screen.is_busy():
                    screen.step(now)  # A short move shows a pass sooner.
        elif not screen:
            self._load_the_screen()
        elif not self._is_showing:  # Only now, so that keys pressed during the load do nothing.
            self._show(screen, now)
        elif not (self._follow_the_holds(screen, now, proved) or screen.step(now)):
            return self._follow_its_wish(screen, now) or self._save_when_quiet(now)
        if self._is_showing and self._page != self._frame.header[MODE]:
            self._page = self._frame.header[MODE]
            self.gestures.ignore(self._cause, now)
        return True

    def close(self, now: int) -> None:
        self._stage.close_beside_keys()
        self._put_away(now)
        self._open_screen = None  # An erase needs a block of 2 KB.
        self.store.save(True)  # Now, while the hands are still on their way back to typing.
        if self._second_tap and self._cause == self._grid.hide:
            self._second_tap(self._gate, self._place.key_numbers[self._cause])

    def _chosen_game(self) -> Entry:
        return TODAY if self.store.found.seed else GAMES[self.store.chosen(0)]

    def _load_the_screen(self) -> None:
        entry, store = self.entry, self.store
        if not self._was_hidden:
            gc.collect()  # Deep in an import, stale pointers on the stack keep the old screen.
        open_screen = self._open_screen = self._open_screen or load(entry.file).open_screen
        snapshot = self._snapshots.get(entry.name)
        self._snapshots[entry.name] = snapshot  # So that keeping the next one allocates nothing.
        self.screen = open_screen(
            self._grid, self._frame, store.record(entry.fields), snapshot, store
        )
        self._snapshots[entry.name] = None

    def _show(self, screen: Screen, now: int) -> None:
        self._is_showing = True
        self._frame.first_page = self.entry.first_page
        self._frame.turn_to(0)
        self._page = -1
        self.gestures.forget()
        screen.resume(now, self._was_hidden)
        self._was_hidden = False
        screen.step(now)

    def _put_away(self, now: int) -> None:
        """Keep the screen's state, even after a fault in it."""
        screen, self.screen = self.screen, None
        was_showing, self._is_showing = self._is_showing, False
        self._screen_got_the_press = False
        if screen:
            try:
                if was_showing:
                    screen.pause(now)
            finally:
                self._snapshots[self.entry.name] = screen.snapshot()

    def _when(self, event: Event, now: int, proved: int) -> tuple[int, int]:
        """The key moved between these two times."""
        if elapsed(now, proved) <= SLOW_PASS_MS:
            return now, now
        if event.key_number < self._place.timed_keys:
            return event.timestamp, event.timestamp
        return proved, now

    def _press(
        self, screen: Screen | None, slot: int, now: int, earliest: int, latest: int
    ) -> None:
        frame, is_meant = self._frame, self.gestures.press(slot, earliest, latest)
        self._screen_got_the_press = bool(screen) and is_meant
        if slot == self._grid.hide:  # Now, since typing may follow its release at once.
            self._second_tap = load("second_tap").SecondTap
        if screen and is_meant:
            frame.pressed = slot
            screen.press(slot, latest)
            is_a_control = self._grid.cell_at(slot) < 0 and frame.faces[slot]
            self._name(bytes((frame.faces[slot], 0, 0)) if is_a_control else screen.name(slot))
        elif is_meant and slot == self._grid.hide:  # Its release would be forgotten.
            self._cause = slot
            self._modes.fire(HIDE, now)

    def _release(
        self, screen: Screen | None, slot: int, now: int, earliest: int, latest: int
    ) -> None:
        grid = self._grid
        self._frame.pressed = -1
        self._name(b"")
        is_read = bool(screen and (slot == grid.new or screen.name(slot)))
        pressed_at = self.gestures.down_since.get(slot, now)
        kind = self.gestures.release(slot, earliest, latest, is_read)
        if not screen:
            return
        screen.release(slot)
        is_menu = slot == grid.menu and grid.menu != grid.level
        if kind == UNSURE and slot in (grid.menu, grid.level, grid.hide):
            kind = TAP  # A hold would come to the same, or the tap does nothing.
        if kind != TAP and (kind != HOLD or self._hold(screen, slot)):
            return
        self._cause = slot
        if slot == grid.hide:
            self._modes.fire(HIDE, now)
        elif is_menu:
            screen.wants = LEAVE
        elif slot != grid.new:
            screen.tap(slot, now)
        elif screen.is_won():
            self._next_at = now
            screen.tap(slot, now)
        elif self._next_at is None or elapsed(pressed_at, self._next_at) >= _AFTER_NEXT_MS:
            screen.tap(slot, now)

    def _follow_the_holds(self, screen: Screen, now: int, proved: int) -> bool:
        if self.gestures.is_the_way_out(proved):
            if self._screen_got_the_press:
                screen.take_back()
            self._modes.fire(HIDE, now)
            return True
        slot = self.gestures.next_hold(proved)
        if slot >= 0 and self._hold(screen, slot):
            self.gestures.use_up(slot)
        return slot >= 0

    def _hold(self, screen: Screen, slot: int) -> bool:
        """Return whether it has done something."""
        if slot == self._grid.level and self.entry is not MENU:
            screen.wants, self._cause = LEAVE, slot
            return True
        return screen.hold(slot)

    def _name(self, faces: bytes) -> None:
        if faces != self._frame.named:
            self._frame.named = faces
            self._frame.touch()

    def _follow_its_wish(self, screen: Screen, now: int) -> bool:
        if screen.wants == STAY:
            return False
        self._put_away(now)
        if screen.wants != AGAIN:
            is_for_the_menu = screen.wants == LEAVE and self.entry is not MENU
            self.entry = MENU if is_for_the_menu else self._chosen_game()
            self._open_screen = None
        return True

    def _save_when_quiet(self, now: int) -> bool:
        is_quiet = elapsed(now, self._since) > _QUIET_MS and not self.gestures.down_since
        return is_quiet and self.store.save()
