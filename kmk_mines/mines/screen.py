"""Mines as a screen: gestures become moves, and the board becomes faces.

Each step does one slice of work. Taps wait their turn, so none is lost to a deal or a ripple.
"""

from __future__ import annotations

from kmk_mines.frame import MINES
from kmk_mines.grid import Grid
from kmk_mines.loader import load, unload
from kmk_mines.mines import faces
from kmk_mines.mines.board import CLOSED, Board
from kmk_mines.mines.painter import Painter
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from kmk_mines.half import Half
    from kmk_mines.protocols import Below, Kept

_BOUNCE_MS = 500
_DRAWING_MS = 250  # A new board is on both halves before the dealer is loaded.


class MinesScreen:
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
        self._painter = Painter(layout, half.frame)
        self._looked_closed = bytearray(self._grid.size)  # At each cell's latest press.
        self._next_at: int | None = None
        self._work: Iterator[None] | None = None
        self._deal: Any = None
        self._bounced = False
        self._now = 0
        self._begin_level(1)
        for name, value in kept.pop("mines", {}).items():
            setattr(self.board, name, value)
        self._painter.begin(self.board)

    @property
    def busy(self) -> bool:
        return bool(self._work or self._painter.stale or not self._taps)

    def resume(self, now: int, was_hidden: bool) -> None:
        self._frame.enter(MINES)
        self._next_at = None
        self._now = self._began = now
        if was_hidden and self.board.over:
            self._deal_again()
        self._painter.stale = True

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
        if cell >= 0:
            self._looked_closed[cell] = self._frame.faces[slot] >= faces.CLOSED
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
            board.toggle_flag(cell)
            self._painter.show_move([cell])
        return True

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

    def step(self, now: int) -> bool:
        board, painter = self.board, self._painter
        if board.mines and board.safe_left:
            board.played_ms += elapsed(now, self._now)
        self._now = now
        if painter.stale:
            painter.paint_all()
        elif self._work:
            for _ in self._work:
                return True
            self._work = None
        elif self._taps:
            self._play(self._taps[0])
        elif self._wants_hint:
            self._wants_hint = False
            self._work = None if board.over else self._hint()
        elif not (self._deal or board.mines) and elapsed(now, self._began) > _DRAWING_MS:
            self._work = self._load_next()
        else:
            return painter.animate(now)
        return True

    def _deal_again(self) -> None:
        self._begin_level(self.board.level + 1 if self.board.won else 1)

    def _begin_level(self, level: int) -> None:
        self.board = Board(self._grid, level)
        self._painter.begin(self.board)
        self._began = self._now
        self._taps: list[int] = []
        self._work = None
        self._dealt_for = -1
        self._wants_hint = False

    def _deal_for(self, cell: int) -> None:
        if self.board.mines is None and cell != self._dealt_for:
            self._dealt_for = cell
            self._work = self._deal_around(cell)

    def _load_next(self) -> Iterator[None]:
        for name in () if self._deal else self._dealer.split():
            yield None
            self._deal = getattr(load(name), "deal", None)

    def _deal_around(self, cell: int) -> Iterator[None]:
        yield from self._load_next()
        grid, board = self._grid, self.board
        self._field = field = bytearray(grid.size)
        yield from self._deal(grid.columns, grid.rows, board.count, cell, self._below, field)
        yield None
        yield from board.count_touching(field)

    def _play(self, cell: int) -> None:
        board = self.board
        if board.mines is None and not board.flags[cell]:
            if cell != self._dealt_for:
                self._deal_for(cell)
                return
            board.mines = self._field
        self._taps.pop(0)
        if board.over or self._looked_closed[cell] and board.numbers[cell] != CLOSED:
            return
        opened = board.tap(cell)
        if board.hit:
            self._painter.stale = True
        elif opened:
            self._painter.show_move(opened)
            if not all([board.numbers[other] for other in opened]):
                self._work = self._spread(cell, opened)
        if board.over:
            board.count_into(self._fields)

    def _spread(self, cell: int, opened: list[int]) -> Iterator[None]:
        shown, began = len(opened), self._now
        was_over = self.board.over
        yield from self.board.spread(opened)
        if self.board.over and not was_over:
            self.board.count_into(self._fields)
        self._painter.ripple(cell, opened[shown:], began)

    def _hint(self) -> Iterator[None]:
        """The solver is loaded for each hint and dropped again, since RAM is short."""
        grid, board = self._grid, self.board
        try:
            find_hint = load("mines.hints").find_hint
        except MemoryError:
            print("Mines: there is not enough free memory for a hint")
            return
        unload("mines.hints")
        for cell in find_hint(grid.columns, grid.rows, board.count, board.numbers, board.flags):
            if cell is not None:
                board.hints += 1
                self._painter.show_hint(cell)
            yield None
