"""Works the switches for a page, so that a press means what the visitor meant.

A page's messages can come late, or all at once. So the page times each press itself, and the
keyboard's virtual clock is made to agree before the switch opens.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.simulator import Simulator

_LONGEST_HOLD_MS = 5100  # Nothing waits for a longer one.
_SETTLE_MS = 60  # For an event to cross the link, and take effect.
_PATIENCE_MS = 500  # For the same, where the keyboard is busy.
_FLAG_LETTERS = "F!"


class _Press(NamedTuple):
    at_ms: int
    page: int | None  # Only in a game.
    was_flagged: bool
    others: tuple[int, ...] = ()  # The slots that went down with it.


class Hands:
    def __init__(self, simulator: Simulator, notice: Callable[[int, bool], None]) -> None:
        """`notice` is told of each move of a switch, just before it."""
        self.down: dict[int, _Press] = {}  # By slot.
        self._simulator = simulator
        self._notice = notice

    def press(self, slot: int, together: Iterable[int] = ()) -> None:
        """The keys of `together` go down in the same instant, and come up with this one."""
        if slot not in self.down:
            others = tuple(other for other in together if other != slot and other not in self.down)
            self.down[slot] = self._look(slot)._replace(others=others)
            self._switch(slot, True)
            for other in others:
                self.press(other)

    def release(self, slot: int, held_ms: int | None = None) -> None:
        """`held_ms` is by the page's clock."""
        if slot not in self.down:
            return
        if held_ms is not None:
            self._simulator.wait(max(0, min(held_ms, _LONGEST_HOLD_MS) - self._held_ms(slot)))
            if self._is_on_its_page(slot) and held_ms >= self._flag_ms():
                self._finish_the_hold(slot)
            elif self._is_on_its_page(slot) and self._held_ms(slot) > self._flag_ms() - _SETTLE_MS:
                self.cancel(slot)  # The end of this tap came so late that it may be a hold by now.
                self.press(slot)
        self._let_go(slot)

    def drop(self, slot: int) -> None:
        """A release that does nothing in a game."""
        if slot in self.down:
            self._wait_until_seen(slot)
            probe.ignore_release(self._simulator.usb, slot)
            self._let_go(slot)
            self._simulator.wait(_SETTLE_MS)

    def cancel(self, slot: int) -> None:
        """The same, and a flag is as it was before the press."""
        if not (press := self.down.get(slot)):
            return
        self.drop(slot)
        now = self._look(slot)
        if now.page == press.page and now.was_flagged != press.was_flagged:
            self.hold(slot)

    def hold(self, slot: int) -> None:
        """In a game, a whole hold at once, which can never be a tap."""
        if slot not in self.down and probe.is_playing(self._simulator.usb):
            self.press(slot)
            self._finish_the_hold(slot)
            self.drop(slot)

    def _finish_the_hold(self, slot: int) -> None:
        self._wait_until_seen(slot)
        limit = self._flag_ms() + _PATIENCE_MS
        while probe.is_timing_press(self._simulator.usb, slot) and self._held_ms(slot) < limit:
            self._simulator.wait(1)

    def _wait_until_seen(self, slot: int) -> None:
        usb = self._simulator.usb
        while probe.is_playing(usb) and self._held_ms(slot) < _PATIENCE_MS:
            if probe.has_seen_press(usb, slot):
                return
            self._simulator.wait(1)

    def _let_go(self, slot: int) -> None:
        press = self.down.pop(slot)
        self._switch(slot, False)
        for other in press.others:
            if other in self.down:
                self._let_go(other)

    def _switch(self, slot: int, down: bool) -> None:
        self._notice(slot, down)
        self._simulator.switch(slot, down)

    def _look(self, slot: int) -> _Press:
        page, letter = probe.page_and_letter(self._simulator.usb, slot) or (None, " ")
        return _Press(self._simulator.ms, page, letter in _FLAG_LETTERS)

    def _is_on_its_page(self, slot: int) -> bool:
        page = self.down[slot].page
        return page is not None and page == self._look(slot).page

    def _held_ms(self, slot: int) -> int:
        return self._simulator.ms - self.down[slot].at_ms

    def _flag_ms(self) -> int:
        facts = probe.read_facts(self._simulator.usb)
        return int(facts.settings["flag_ms"]) if facts else 0
