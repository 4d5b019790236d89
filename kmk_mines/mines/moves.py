"""Plays the moves that are waiting, a slice of work a step: deals, ripples and hints.

Taps wait their turn, so none is lost to a deal or a ripple.
"""

from __future__ import annotations

from kmk_mines.loader import load, unload
from kmk_mines.mines.board import CLOSED, Board
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class Moves:
    """The half of MinesScreen that knows no keys. It is a file apart to compile on a tight heap."""

    if TYPE_CHECKING:  # The screen's constructor sets them.
        _grid: Any
        _painter: Any
        _frame: Any
        _fields: Any
        _below: Any
        _deal: Any
        _dealer: str
        _looked_closed: bytearray
        _now: int
        _work: Iterator[None] | None
        _taps: list[int]
        _wants_hint: bool
        board: Board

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
        elif not (self._deal or board.mines) and self._frame.drawn == self._frame.changes:
            # A load can make a hold look like a tap, so it comes while no tap can hit a mine.
            self._work = self._load_next()
        else:
            return painter.animate(now)
        return True

    def _begin_level(self, level: int) -> None:
        self.board = Board(self._grid, level)
        self._painter.begin(self.board)
        self._taps = []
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
