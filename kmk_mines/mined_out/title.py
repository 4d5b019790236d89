"""Mined Out's title: the characters, the stars with their high scores, the plunger and the help."""

from __future__ import annotations

from micropython import const

from kmk_mines.frame import NUMBERS
from kmk_mines.mined_out import BEST, FIGURE
from kmk_mines.panel import WIDTH, Panel
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.half import Half
    from kmk_mines.protocols import Below, Kept

MODE = const(5)  # The help is the next.
ITEMS = (7, 7)

# Among the items. The characters come first.
_STARS = const(2)
_PLUNGER = const(5)
_HELP = const(6)
_STEP_MS = const(250)  # The fuse burns along the banner in 2 s.
_LAST = WIDTH + 3  # Steps until the smoke has cleared.


class Title:
    busy = True
    board = None

    def __init__(self, half: Half, kept: Kept, below: Below) -> None:
        self.wants = ""
        self._panel = Panel(half.layout, half.frame, 1)  # The gap falls between the two words.
        self._half = half
        self._kept = kept
        self._began: int | None = None
        self._turn(0)

    def resume(self, now: int, was_hidden: bool) -> None:
        self._turn(0)

    def pause(self, now: int) -> None:
        """Resuming puts the fuse out."""

    def press(self, slot: int, now: int) -> None:
        index = self._panel.item_at(slot)
        self._panel.point(index)
        self._scores = self._half.fields[BEST:FIGURE]
        if index == _PLUNGER and not self._page:
            self._began = now
            self._step = -1

    def hold(self, slot: int) -> bool:
        index = self._panel.item_at(slot)
        if slot == self._half.layout.controls[2]:
            self.wants = "menu"
        return bool(self.wants) or 0 <= index != _PLUNGER  # The plunger must hear of its release.

    def tap(self, slot: int, now: int) -> None:
        layout, index = self._half.layout, self._panel.item_at(slot)
        if slot == layout.controls[0]:
            self.wants = "hide"
        elif slot == layout.controls[2] and self._page:
            self._turn(0)
        elif slot in (layout.controls[2], layout.spare[1]):
            self.wants = "menu"
        elif self._page or index < 0:
            return
        elif index < _STARS:
            self._half.fields[FIGURE] = index
        elif index < _PLUNGER:
            self._kept["mined_out"] = {"stars": index - _STARS + 1}
            self.wants = "mined_out"
        elif index == _HELP:
            self._turn(1)
        elif self._step < WIDTH:
            self._began = None
        self._stale = True

    def take_back(self) -> None:
        self._half.fields[BEST:FIGURE] = self._scores

    def step(self, now: int) -> bool:
        step = -1 if self._began is None else elapsed(now, self._began) // _STEP_MS
        if step == self._step and not self._stale:
            return False
        fields = self._half.fields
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
            self._half.frame.set_number(NUMBERS + 2 * index, fields[BEST + index])
        self._panel.paint(MODE + self._page, ITEMS[self._page], chosen, lit)
        return True

    def _turn(self, page: int) -> None:
        self._page = page
        self._panel.focus = 0 if page else _STARS
        self._began = None
        self._step = -1
        self._stale = True
