"""A run of Mined Out as a screen: taps become walks.

What takes time is a generator, which yields the milliseconds to wait. Taps wait their turn.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.mined_out import BEST, FIGURE, painter
from kmk_mines.mined_out.board import DOWN, FIELDS, FLAG, KEY, Board, mine_count
from kmk_mines.mined_out.dealer import deal
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from kmk_mines.half import Half
    from kmk_mines.protocols import Below, Kept

_STEP_MS = const(60)
_MOMENT_MS = const(300)
_BOUNCE_MS = const(500)
_CELLS_A_SLICE = const(8)


class MinedOut:
    busy = True

    def __init__(self, half: Half, kept: Kept, below: Below) -> None:
        self.wants = ""
        self.board: Any = Board(1)  # None once the run is given up.
        self._layout = half.layout
        self._frame = half.frame
        self._fields = half.fields
        self._below = below
        self._painter = painter.Painter(half.layout, half.frame, half.fields[FIGURE] % 2)
        self._taps: list[int] = []
        self._work: Iterator[int | None] | None = None
        self._next_at: int | None = None
        self._now = self._pause_ms = 0
        self._bounced = False

    def resume(self, now: int, was_hidden: bool) -> None:
        self._frame.enter(painter.MODE)
        self._now = now
        self._next_at = None
        board = self.board
        if not board:
            self.wants = "title"
        elif was_hidden and (board.hit or board.won):
            self._deal_again(board)
        else:
            self._work = self._paint_all(board)

    def pause(self, now: int) -> None:
        """A walk under way is finished at once. A deal starts again."""
        self._taps.clear()
        for _ in self._work if self._work and self.board.cells else ():
            pass
        self._work = None
        self._pause_ms = 0

    def press(self, slot: int, now: int) -> None:
        self._flagged = -1
        if slot == self._layout.controls[3]:
            self._bounced = self._next_at is not None and elapsed(now, self._next_at) < _BOUNCE_MS

    def hold(self, slot: int) -> bool:
        board, place = self.board, self._painter.slots.find(bytes((slot,)))
        if slot == self._layout.controls[2]:
            self.wants = "menu"
        elif place >= 0 and board and board.toggle_flag(place):
            self._flagged = place
            self._painter.paint(board, place)
        else:
            return False
        return True

    def take_back(self) -> None:
        if self._flagged >= 0:
            self.board.toggle_flag(self._flagged)

    def tap(self, slot: int, now: int) -> None:
        board, place = self.board, self._painter.slots.find(bytes((slot,)))
        hide, _, level, new = self._layout.controls
        if slot == hide:
            self.wants = "hide"
        elif slot == self._layout.spare[1] != level:
            self.wants = "menu"
        elif board and slot == new and not self._bounced:
            self.pause(now)
            self._next_at = now
            self._deal_again(board)
        elif board and place >= 0 and board.cells:
            self._taps.append(place)

    def step(self, now: int) -> bool:
        board = self.board
        ms, self._now = elapsed(now, self._now), now
        if board and board.moved and not board.won:
            board.played_ms += ms
        self._pause_ms = max(0, self._pause_ms - ms)
        if not self._work and self._taps:
            self._work = self._walk(board, self._taps.pop(0))
        if self._pause_ms or not self._work:
            return False
        for wait in self._work:
            self._pause_ms = wait or 0
            return True
        self._work = None
        return True

    def _deal_again(self, board: Board) -> None:
        self._count(board)
        if board.won and board.level < FIELDS:
            board.begin()
            self._work = self._paint_all(board)
        else:
            self.board = None
            self.wants = "title"

    def _count(self, board: Board) -> None:
        at = BEST + board.stars - 1
        if board.score > self._fields[at]:
            self._fields[at] = board.best = board.score

    def _paint_all(self, board: Board) -> Iterator[None]:
        columns, rows = self._layout.columns, self._layout.rows
        self._painter.paint_controls(board)
        if not board.cells:
            count = mine_count(columns * rows, board.stars)
            yield from deal(columns, rows, count, self._below, board)
        for first in range(DOWN + 1, (rows + 1) * DOWN, DOWN):
            for place in range(first, first + columns):
                if place % DOWN % _CELLS_A_SLICE == 1:
                    yield None
                self._painter.paint(board, place)

    def _walk(self, board: Board, goal: int) -> Iterator[int | None]:
        paint, show = self._painter.paint, self._painter.show
        places: list[int] = []
        if not (board.hit or board.won):
            yield from board.route(goal, places)
            yield None
        for place in places:
            if board.cells[place] & FLAG:  # Set while the figure was on its way.
                return
            before, found = board.at, board.step(place)
            paint(board, before)
            if found and not board.hit:
                show(place, painter.FOUND + found)
                yield _MOMENT_MS
            paint(board, place)
            yield None
            self._painter.paint_controls(board)
            if found == KEY:
                show(board.gate, painter.GATE + 1)
                yield _MOMENT_MS
                paint(board, board.gate)
            elif board.hit or board.won:
                self._count(board)
                yield from self._paint_all(board)
            elif place != goal:
                yield _STEP_MS
