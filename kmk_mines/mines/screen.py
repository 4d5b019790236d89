"""Mines as a screen: gestures become moves, and the board becomes faces.

Each step does one slice of work. Taps wait their turn, so none is lost to a deal or a ripple.
"""

from __future__ import annotations

from kmk_mines.frame import MINES
from kmk_mines.grid import Grid
from kmk_mines.loader import load, unload
from kmk_mines.mines import faces
from kmk_mines.mines.board import CLOSED, Board, mine_count
from kmk_mines.mines.painter import Painter
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator

    from kmk_mines.frame import Frame
    from kmk_mines.layout import Layout
    from kmk_mines.protocols import Below, Deal

    Kept = tuple[Grid, Board, int, int]

_BOUNCE_MS = 500
# The save's fields. The time is stored as what it lacks of the limit, so that 0 is none yet.
_WINS, _LOSSES, _LEVEL, _TIME = range(4)
_LIMIT = 9999


class MinesScreen:
    def __init__(
        self,
        layout: Layout,
        frame: Frame,
        fields: array[int],
        deal: Deal,
        below: Below,
        kept: Kept | None,
    ) -> None:
        self.wants = ""
        self._bounced = False
        self._fields = fields
        self._frame = frame
        self._deal = deal
        self._below = below
        self._grid = kept[0] if kept else Grid(layout.columns, layout.rows)
        self._slots = layout.cell_slots()
        self._layout = layout
        self._painter = Painter(layout, frame)
        self._looked_closed = bytearray(self._grid.size)  # At each cell's latest press.
        self._next_at: int | None = None
        self._work: Iterator[None] | None = None
        self._now = 0
        self._begin_level(1)
        if kept:
            self.board, self.level = kept[1:3]
            self._painter.begin(self.board, self.level)
            self._painter.hint = kept[3]

    @property
    def busy(self) -> bool:
        return bool(self._work or self._painter.stale or not self._taps)

    def resume(self, now: int, was_hidden: bool) -> None:
        self._frame.enter(MINES)
        self._next_at = None
        self._now = now
        if was_hidden and self.board.over:
            self._deal_again()
        self._painter.stale = True

    def pause(self, now: int) -> None:
        self._taps.clear()

    def keep(self) -> Kept:
        return self._grid, self.board, self.level, self._painter.hint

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
        else:
            return painter.animate(now)
        return True

    def _deal_again(self) -> None:
        self._begin_level(self.level + 1 if self.board.won else 1)

    def _begin_level(self, level: int) -> None:
        self.level = level
        self.board = Board(self._grid, mine_count(self._grid.size, level))
        self._painter.begin(self.board, level)
        self._taps: list[int] = []
        self._work = None
        self._dealt_for = -1
        self._wants_hint = False

    def _deal_for(self, cell: int) -> None:
        if self.board.mines is None and cell != self._dealt_for:
            self._dealt_for = cell
            self._work = self._deal_around(cell)

    def _deal_around(self, cell: int) -> Iterator[None]:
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
        self._count()

    def _spread(self, cell: int, opened: list[int]) -> Iterator[None]:
        shown, began = len(opened), self._now
        was_over = self.board.over
        yield from self.board.spread(opened)
        if not was_over:
            self._count()
        self._painter.ripple(cell, opened[shown:], began)

    def _count(self) -> None:
        board, fields = self.board, self._fields
        if board.over:
            at = _LOSSES if board.hit else _WINS
            fields[at] += fields[at] < _LIMIT
            if not (board.hit or board.hints):
                fields[_LEVEL] = max(fields[_LEVEL], min(self.level, _LIMIT))
                if self.level == 1:
                    fields[_TIME] = max(fields[_TIME], _LIMIT - board.played_ms // 1000)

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
