"""A run of Mined Out as a screen: taps become walks.

What takes time is a generator, which yields the milliseconds to wait. Taps wait their turn.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.clock import elapsed
from kmk_mines.screens.mined_out.board import FIELDS, FLAG, KEY, Board, mine_count
from kmk_mines.screens.mined_out.dealer import deal
from kmk_mines.screens.mined_out.record import RUNS, WINS
from kmk_mines.shared.screen import AGAIN, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import RandRange, Record, Snapshot
    from kmk_mines.screens.mined_out.painter import Painter
    from kmk_mines.stage.grid import Grid

_STEP_MS = const(60)
_MOMENT_MS = const(300)
_CELLS_A_SLICE = const(8)
_MOST = const(9999)


class Run(Screen):
    def __init__(
        self,
        grid: Grid,
        painter: Painter,
        record: Record,
        randrange: RandRange,
        snapshot: Snapshot,
    ) -> None:
        self.board = Board(grid, 1, snapshot)
        self._grid = grid
        self._record = record
        self._randrange = randrange
        self._painter = painter
        self._taps: list[int] = []
        self._work: Iterator[int | None] | None = None
        self._now = self._pause_ms = 0
        self._is_over = False

    def resume(self, now: int, was_hidden: bool) -> None:
        self._now = now
        if self._is_over or was_hidden and (self.board.hit or self.board.won):
            self._deal_again()
        else:
            self._work = self._paint_all()

    def pause(self, now: int) -> None:
        """A walk under way is finished at once. A deal starts again."""
        self._taps.clear()
        for _ in self._work if self._work and self.board.cells else ():
            pass
        self._work = None
        self._pause_ms = 0
        self._count()  # A restart may come before the run goes on.

    def press(self, slot: int, now: int) -> None:
        self._flagged = -1

    def hold(self, slot: int) -> bool:
        cell = self._grid.cell_at(slot)
        if cell < 0 or self._is_over or not self.board.toggle_flag(cell):
            return False
        self._flagged = cell
        self._painter.paint(self.board, cell)
        return True

    def is_won(self) -> bool:
        return self.board.won

    def tap(self, slot: int, now: int) -> None:
        cell = self._grid.cell_at(slot)
        if slot == self._grid.new:
            self.pause(now)
            self._deal_again()
        elif cell >= 0 and self.board.cells and not self._is_over:
            self._taps.append(cell)

    def take_back(self) -> None:
        if self._flagged >= 0:
            self.board.toggle_flag(self._flagged)

    def step(self, now: int) -> bool:
        board = self.board
        ms, self._now = elapsed(now, self._now), now
        if board.moved and not board.won:
            board.played_ms += ms
        self._pause_ms = max(0, self._pause_ms - ms)
        if not self._work and self._taps:
            self._work = self._walk(self._taps.pop(0))
        if self._pause_ms or not self._work:
            return False
        for wait in self._work:
            self._pause_ms = wait or 0
            return True
        self._work = None
        return True

    def snapshot(self) -> Snapshot:
        return None if self._is_over else self.board.snapshot()

    def _deal_again(self) -> None:
        if self.board.won and self.board.level < FIELDS:
            self.board.begin()
            self._work = self._paint_all()
        else:
            self._is_over = True
            self.wants = AGAIN  # As the title, since there is no snapshot.

    def _count(self) -> None:
        board = self.board
        if board.score > self._record[board.stars - 1]:
            self._record[board.stars - 1] = board.best = board.score

    def _add(self, field: int, has_happened: bool) -> None:
        self._record[field] += has_happened and self._record[field] < _MOST

    def _paint_all(self) -> Iterator[None]:
        grid, board = self._grid, self.board
        self._painter.paint_controls(board)
        if not board.cells:
            yield None
            yield from deal(grid, mine_count(grid.size, board.stars), self._randrange, board)
        for cell in range(grid.size):
            if cell % _CELLS_A_SLICE == 0:
                yield None
            self._painter.paint(board, cell)

    def _walk(self, goal: int) -> Iterator[int | None]:
        board, painter = self.board, self._painter
        way: list[int] = []
        if not (board.hit or board.won):
            yield from board.route(goal, way)
            yield None
        for cell in way:
            if board.cells[cell] & FLAG:  # Set while the figure was on its way.
                return
            self._add(RUNS, board.level == 1 and not board.moved)
            before, found = board.at, board.step(cell)
            self._add(WINS, board.won and board.level == FIELDS)
            painter.paint(board, before)
            if found and not board.hit:
                painter.paint_the_find(cell, found)
                yield _MOMENT_MS
            painter.paint(board, cell)
            yield None
            painter.paint_controls(board)
            if found == KEY:
                painter.paint_the_rising_gate(board)
                yield _MOMENT_MS
                painter.paint(board, board.gate)
            elif board.hit or board.won:
                self._count()
                yield from self._paint_all()
            elif cell != goal:
                yield _STEP_MS
