"""Mined Out's title: the characters, the stars with their high scores, the plunger and the help."""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.clock import elapsed
from kmk_mines.screens.mined_out.record import FIGURE
from kmk_mines.shared.header import NUMBERS
from kmk_mines.shared.panel import WIDTH, Panel
from kmk_mines.shared.screen import AGAIN, LEAVE, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Record, Snapshot
    from kmk_mines.stage.frame import Frame
    from kmk_mines.stage.grid import Grid

_TITLE_PAGE = const(1)  # The run has the first.
_HELP_PAGE = const(2)
ITEMS = const(7)
HELP_ITEMS = const(8)

# Among the items. The characters come first.
_STARS = const(2)
_PLUNGER = const(5)
_HELP = const(6)
_STEP_MS = const(250)  # The fuse burns along the banner in 2 s.
_SMOKE_STEPS = const(3)


class Title(Screen):
    def __init__(self, grid: Grid, frame: Frame, record: Record) -> None:
        self._grid = grid
        self._frame = frame
        self._record = record
        self._panel = Panel(grid, frame, 1)  # The gap falls between the two words.
        self._stars = 0  # Once chosen.
        self._scores = list(record[:FIGURE])

    def resume(self, now: int, was_hidden: bool) -> None:
        self._turn(_TITLE_PAGE)
        if self._stars:
            self.wants = AGAIN

    def press(self, slot: int, now: int) -> None:
        index = self._panel.item_at(slot)
        self._scores = list(self._record[:FIGURE])
        if index == _PLUNGER and self._page == _TITLE_PAGE:
            self._began: int | None = now
            self._step = -1

    def name(self, slot: int) -> bytes:
        return self._panel.name(slot) if self._panel.item_at(slot) >= 0 else b""

    def release(self, slot: int) -> None:
        if self._panel.item_at(slot) == _PLUNGER and self._step < WIDTH:
            self._began = None

    def tap(self, slot: int, now: int) -> None:
        index = self._panel.item_at(slot)
        self._panel.point(index)
        if slot == self._grid.level and self._page == _HELP_PAGE:
            self._turn(_TITLE_PAGE)
        elif slot == self._grid.level:
            self.wants = LEAVE
        elif self._page == _HELP_PAGE or index < 0:
            return
        elif index < _STARS:
            self._record[FIGURE] = index
        elif index < _PLUNGER:
            self._stars = index - _STARS + 1
            self.wants = AGAIN  # As a run, since there is now a snapshot.
        elif index == _HELP:
            self._turn(_HELP_PAGE)
        self._stale = True

    def take_back(self) -> None:
        for index, score in enumerate(self._scores):
            self._record[index] = score

    def step(self, now: int) -> bool:
        step = -1 if self._began is None else elapsed(now, self._began) // _STEP_MS
        if step == self._step and not self._stale:
            return False
        record = self._record
        chosen, lit = 1 << record[FIGURE] % 2, 0
        if step >= WIDTH > self._step:
            for index in range(FIGURE):
                record[index] = 0
        if step >= WIDTH + _SMOKE_STEPS:
            self._began, step = None, -1
        elif step >= 0:
            chosen |= 1 << _PLUNGER | (0b111 << _STARS if step >= WIDTH else 0)
            lit = 0 if step >= WIDTH else -1 << WIDTH - 1 - step
        self._step = step
        self._stale = False
        for index, at in enumerate(NUMBERS):
            self._frame.set_number(at, record[index])
        self._panel.paint(
            self._page, ITEMS if self._page == _TITLE_PAGE else HELP_ITEMS, chosen, lit
        )
        return True

    def snapshot(self) -> Snapshot:
        return (self._stars,) if self._stars else None

    def _turn(self, page: int) -> None:
        self._page = page
        self._panel.focus = _STARS if page == _TITLE_PAGE else 0
        self._began = None
        self._step = -1
        self._stale = True
