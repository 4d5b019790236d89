"""Mined Out as a screen: the title, or a run in which taps become walks.

What takes time is a generator, which yields the milliseconds to wait. Taps wait their turn.
"""

from __future__ import annotations

from kmk_mines.mined_out import painter
from kmk_mines.mined_out.board import DOWN, FIELDS, FLAG, KEY, Board, mine_count
from kmk_mines.mined_out.dealer import deal_fair
from kmk_mines.mined_out.title import BEST, FIGURE, Title
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator
    from typing import Any

    from kmk_mines.frame import Frame
    from kmk_mines.layout import Layout
    from kmk_mines.protocols import Below

_STEP_MS = 60
_MOMENT_MS = 300
_BOUNCE_MS = 500


class MinedOut:
    busy = False

    def __init__(
        self, layout: Layout, frame: Frame, fields: array[int], below: Below, kept: Any
    ) -> None:
        self.wants = ""
        self.board: Board | None = None  # None on the title.
        self._layout = layout
        self._frame = frame
        self._fields = fields
        self._below = below
        self._title = Title(layout, frame, fields)
        self._painter = painter.Painter(layout, frame)
        self._taps: list[int] = []
        self._work: Iterator[int | None] | None = None
        self._next_at: int | None = None
        self._now = self._pause_ms = 0
        self._bounced = False
        if kept:
            self.board = Board(1)
            for name in kept:
                setattr(self.board, name, kept[name])

    def resume(self, now: int, was_hidden: bool) -> None:
        self._now = now
        self._next_at = None
        board = self.board
        if was_hidden and board and (board.hit or board.won):
            self._deal_again(board)
        else:
            self._begin(board)

    def pause(self, now: int) -> None:
        """A walk under way is finished at once. A deal starts again."""
        self._taps.clear()
        for _ in self._work if self._work and self.board and self.board.cells else ():
            pass
        self._work = None

    def keep(self) -> Any:
        return self.board and dict(self.board.__dict__)

    def press(self, slot: int, now: int) -> None:
        if not self.board:
            self._title.press(slot, now)
        elif slot == self._layout.controls[3]:
            self._bounced = self._next_at is not None and elapsed(now, self._next_at) < _BOUNCE_MS

    def hold(self, slot: int) -> bool:
        board, place = self.board, self._painter.slots.find(bytes((slot,)))
        if slot == self._layout.controls[2]:
            self.wants = "menu"
        elif not board:
            return self._title.hold(slot)
        elif place < 0 or not board.cells or board.hit or board.won:
            return False
        elif board.toggle_flag(place):
            self._painter.paint(board, place)
        else:
            return False
        return True

    def tap(self, slot: int, now: int) -> None:
        board, place = self.board, self._painter.slots.find(bytes((slot,)))
        hide, _, level, new = self._layout.controls
        if slot == hide:
            self.wants = "hide"
        elif not board and slot == level and self._title.page:
            self._title.begin(0)
        elif slot == self._layout.spare[1] != level or not board and slot == level:
            self.wants = "menu"
        elif not board:
            stars = self._title.tap(slot)
            if stars:
                self._begin(Board(stars))
        elif slot == new and not self._bounced:
            self.pause(now)
            self._next_at = now
            self._deal_again(board)
        elif place >= 0 and board.cells:
            self._taps.append(place)

    def step(self, now: int) -> bool:
        board = self.board
        ms, self._now = elapsed(now, self._now), now
        if not board:
            return self._title.step(now)
        if board.moved and not board.won:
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
            self._begin(board)
        else:
            self._begin(None)

    def _begin(self, board: Board | None) -> None:
        self.board = board
        self._pause_ms = 0
        self._painter.figure = self._fields[FIGURE] % 2
        self._title.begin(0)
        if board:
            self._frame.enter(painter.MODE)
            self._work = self._paint_all(board)

    def _count(self, board: Board) -> None:
        at = BEST + board.stars - 1
        if board.score > self._fields[at]:
            self._fields[at] = board.best = board.score

    def _paint_all(self, board: Board) -> Iterator[None]:
        columns, rows = self._layout.columns, self._layout.rows
        self._painter.paint_controls(board)
        if not board.cells:
            count = mine_count(columns * rows, board.stars)
            yield from deal_fair(columns, rows, count, self._below, board)
        for first in range(DOWN + 1, (rows + 1) * DOWN, DOWN):
            yield None
            for place in range(first, first + columns):
                self._painter.paint(board, place)

    def _walk(self, board: Board, goal: int) -> Iterator[int | None]:
        paint, show = self._painter.paint, self._painter.show
        places: list[int] = []
        if not (board.hit or board.won):
            yield from board.route(goal, places)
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
