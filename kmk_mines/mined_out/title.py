"""Mined Out's title: the characters, the stars with their high scores, the plunger and the help."""

from __future__ import annotations

from kmk_mines.frame import NUMBERS
from kmk_mines.panel import WIDTH, Panel
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from kmk_mines.frame import Frame
    from kmk_mines.layout import Layout

MODE = 5  # The help is the next.
ITEMS = (7, 7)

# The save's fields: a high score for each number of stars, and the character.
BEST = 9
FIGURE = 12

# Among the items. The characters come first.
_STARS = 2
_PLUNGER, _HELP = 5, 6
_STEP_MS = 250  # The fuse burns along the banner in 2 s.
_LAST = WIDTH + 3  # Steps until the smoke has cleared.


class Title:
    def __init__(self, layout: Layout, frame: Frame, fields: array[int]) -> None:
        self.page = 0
        self._panel = Panel(layout, frame, 1)  # So that the gap falls between the two words.
        self._frame = frame
        self._fields = fields
        self.begin(0)

    def begin(self, page: int) -> None:
        self.page = page
        self._panel.focus = 0 if page else _STARS
        self._began: int | None = None
        self._step = -1
        self._stale = True

    def press(self, slot: int, now: int) -> None:
        index = self._panel.item_at(slot)
        self._panel.point(index)
        if index == _PLUNGER and not self.page:
            self._began = now

    def hold(self, slot: int) -> bool:
        index = self._panel.item_at(slot)
        return index >= 0 and index != _PLUNGER  # The plunger needs to hear of its release.

    def tap(self, slot: int) -> int:
        """Return the stars with which a run is to start, or 0."""
        index = self._panel.item_at(slot)
        if self.page or index < 0:
            return 0
        if index < _STARS:
            self._fields[FIGURE] = index
        elif index < _PLUNGER:
            return index - _STARS + 1
        elif index == _HELP:
            self.begin(1)
        elif self._step < WIDTH:
            self._began = None
        self._stale = True
        return 0

    def step(self, now: int) -> bool:
        step = -1 if self._began is None else elapsed(now, self._began) // _STEP_MS
        if step == self._step and not self._stale:
            return False
        fields = self._fields
        chosen, lit = 1 << fields[FIGURE] % 2, 0
        if step >= WIDTH > self._step:
            for index in range(BEST, FIGURE):
                fields[index] = 0
        if step >= _LAST:
            self._began, step = None, -1
        elif step >= 0:
            chosen |= 1 << _PLUNGER | (0b111 << _STARS if step >= WIDTH else 0)
            lit = 0 if step >= WIDTH else -1 << WIDTH - 1 - step
        self._step = step
        self._stale = False
        for index in range(FIGURE - BEST):
            self._frame.set_number(NUMBERS + 2 * index, fields[BEST + index])
        self._panel.paint(MODE + self.page, ITEMS[self.page], chosen, lit)
        return True
