"""Mines as a screen: gestures become moves."""

from __future__ import annotations

from micropython import const

from kmk_mines.frame import MINES
from kmk_mines.grid import Grid
from kmk_mines.loader import unload
from kmk_mines.mines import painter
from kmk_mines.mines.board import CLOSED
from kmk_mines.mines.moves import Moves
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.half import Half
    from kmk_mines.protocols import Below, Kept

_BOUNCE_MS = const(500)


class MinesScreen(Moves):
    def __init__(self, half: Half, kept: Kept, below: Below) -> None:
        self.wants = ""
        self._layout = layout = half.layout
        self._frame = half.frame
        self._fields = half.fields
        self._below = below
        self._dealer = (
            "mines.logic mines.draft mines.dealer"
            if half.settings["deal"] == "fair"
            else "mines.classic"
        )
        self._grid = Grid(layout.columns, layout.rows)
        self._slots = layout.cell_slots()
        self._painter = painter.Painter(layout, half.frame)
        self._looked_closed = bytearray(self._grid.size)  # At each cell's latest press.
        self._next_at: int | None = None
        self._deal = None
        self._bounced = False
        self._now = 0
        self._begin_level(1)

    @property
    def busy(self) -> bool:
        return bool(self._work or self._painter.stale or not self._taps)

    def resume(self, now: int, was_hidden: bool) -> None:
        self._frame.enter(MINES)
        self._next_at = None
        self._now = now
        if was_hidden and self.board.over:
            self._deal_again()
        self._painter.begin(self.board)

    def pause(self, now: int) -> None:
        """The dealer makes room for the idle screen."""
        self._taps.clear()
        self._deal = None
        if not self.board.mines:
            self._work = None
            self._dealt_for = -1
        for name in self._dealer.split():
            unload(name)

    def press(self, slot: int, now: int) -> None:
        cell = self._slots.find(bytes((slot,)))
        self._flagged = -1
        self._marked = self.board.hint
        self._hints = self.board.hints
        if cell >= 0:
            self._looked_closed[cell] = self._frame.faces[slot] >= painter.CLOSED
            if not self._taps and not self.board.flags[cell]:
                self._deal_for(cell)  # The time until the release hides the work.
        elif slot == self._layout.controls[3]:
            self._bounced = self._next_at is not None and elapsed(now, self._next_at) < _BOUNCE_MS

    def hold(self, slot: int) -> bool:
        board, cell = self.board, self._slots.find(bytes((slot,)))
        _, counter, level, _ = self._layout.controls
        if slot == counter:
            self._wants_hint = board.mines is not None
        elif slot == level:
            self.wants = "menu"
        elif cell < 0 or board.numbers[cell] != CLOSED:
            return False
        elif not board.over:
            self._flagged = cell
            board.toggle_flag(cell)
            self._painter.show_move([cell])
        return True

    def take_back(self) -> None:
        if self._flagged >= 0:
            self.board.toggle_flag(self._flagged)
        self.board.hint, self.board.hints = self._marked, self._hints

    def tap(self, slot: int, now: int) -> None:
        cell = self._slots.find(bytes((slot,)))
        hide, _, level, new = self._layout.controls
        if cell >= 0:
            self._taps.append(cell)
        elif slot == hide:
            self.wants = "hide"
        elif slot == self._layout.spare[1] != level:
            self.wants = "menu"
        elif slot == new and not self._bounced:
            self._next_at = now if self.board.won else None
            self._deal_again()

    def _deal_again(self) -> None:
        self._begin_level(self.board.level + 1 if self.board.won else 1)
