"""Plays taps and hints, a slice a step. They wait their turn, so none is lost to a deal."""

from __future__ import annotations

from micropython import const

from kmk_mines.screens.mines.board import CLOSED
from kmk_mines.screens.mines.hints import find_hint
from kmk_mines.shared.gestures import is_a_slip_after

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from kmk_mines.protocols import RandRange, Record
    from kmk_mines.screens.mines.board import Board
    from kmk_mines.screens.mines.painter import Painter
    from kmk_mines.stage.grid import Grid

    Deal = Callable[[Grid, int, int, RandRange, bytearray], Iterator[None]]

# The record, in the order of the menu's Stats. The time is what it lacks of the most, so that 0
# is none yet.
_WINS = const(0)
_LOSSES = const(1)
_LEVEL = const(2)
_TIME = const(3)
_MOST = const(9999)


class Moves:
    def __init__(self, painter: Painter, record: Record, randrange: RandRange, deal: Deal) -> None:
        self._painter = painter
        self._record = record
        self._randrange = randrange
        self._deal = deal

    def begin(self, board: Board) -> None:
        self.taps: list[int] = []
        self.work: Iterator[None] | None = None
        self.wants_hint = False
        self._board = board
        self._looked_closed = bytearray(board.grid.size)  # At each cell's latest press.
        self._dealt_for = self._opened = self._opened_at = -1

    def press(self, cell: int, looks_closed: bool, now: int) -> None:
        is_a_slip = cell == self._opened and is_a_slip_after(self._opened_at, now)
        self._looked_closed[cell] = looks_closed or is_a_slip
        if not self.taps and not self._board.flags[cell]:
            self._deal_for(cell)  # The time until the release hides the work.

    def finish(self) -> None:
        """An area that is opening opens at once. A deal is dropped."""
        for _ in self.work if self.work and self._board.mines else ():
            pass

    def step(self, now: int) -> bool:
        if self.work:
            for _ in self.work:
                return True
            self.work = None
        elif self.taps:
            self._play(self.taps[0], now)
        elif self.wants_hint:
            self.wants_hint = False
            self.work = None if self._board.is_over() else self._hint()
        else:
            return False
        return True

    def _deal_for(self, cell: int) -> None:
        if self._board.mines is None and cell != self._dealt_for:
            self._dealt_for = cell
            self.work = self._deal_around(cell)

    def _deal_around(self, cell: int) -> Iterator[None]:
        board = self._board
        self._field = field = bytearray(board.grid.size)
        yield from self._deal(board.grid, board.count, cell, self._randrange, field)
        yield None
        yield from board.count_touching(field)

    def _play(self, cell: int, now: int) -> None:
        board = self._board
        if board.mines is None and not board.flags[cell]:
            if cell != self._dealt_for:
                self._deal_for(cell)
                return
            board.mines = self._field
        self.taps.pop(0)
        if board.is_over() or self._looked_closed[cell] and board.numbers[cell] != CLOSED:
            return
        if board.numbers[cell] == CLOSED:
            self._opened, self._opened_at = cell, now
        opened = board.tap(cell)
        if board.hit:
            self._painter.stale = True
        elif opened:
            self._painter.show_move(opened)
            if not all([board.numbers[other] for other in opened]):
                self.work = self._spread(cell, opened, now)
        if board.is_over():
            self._count()

    def _spread(self, cell: int, opened: list[int], began: int) -> Iterator[None]:
        shown, was_over = len(opened), self._board.is_over()
        yield from self._board.spread(opened)
        if self._board.is_over() and not was_over:
            self._count()
        self._painter.ripple(cell, opened[shown:], began)

    def _count(self) -> None:
        board, record = self._board, self._record
        at = _LOSSES if board.hit else _WINS
        record[at] += record[at] < _MOST
        if not (board.hit or board.hints):
            record[_LEVEL] = max(record[_LEVEL], min(board.level, _MOST))
            if board.level == 1:
                record[_TIME] = max(record[_TIME], _MOST - board.played_ms // 1000)

    def _hint(self) -> Iterator[None]:
        board = self._board
        for cell in find_hint(board.grid, board.count, board.numbers, board.flags):
            if cell is not None:
                board.hints += 1
                self._painter.show_hint(cell)
            yield None
