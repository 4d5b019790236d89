"""Mines as a screen: gestures become moves, and the board becomes faces.

A move changes the board at once; only its picture ripples. Each step does one slice of work.
"""

from __future__ import annotations

from kmk_mines.frame import ROOM
from kmk_mines.grid import Grid
from kmk_mines.mines import faces
from kmk_mines.mines.board import CLOSED, Board, mine_count
from kmk_mines.mines.ripple import Ripple
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.frame import Frame
    from kmk_mines.layout import Layout
    from kmk_mines.protocols import Below, Deal

_BOUNCE_MS = 500


class MinesScreen:
    def __init__(self, layout: Layout, frame: Frame, deal: Deal, below: Below) -> None:
        self.wants_to_hide = False
        self._frame = frame
        self._deal = deal
        self._below = below
        self._grid = Grid(layout.columns, layout.rows)
        self._slots = layout.cell_slots()
        self._cells = {slot: cell for cell, slot in enumerate(self._slots)}
        self._hide, self._counter, self._level_key, self._new = layout.controls
        self._looked_closed = bytearray(self._grid.size)  # At each cell's latest press.
        self._next_at: int | None = None
        self._bounced = False
        self._begin_level(1)

    def resume(self, now: int) -> None:
        self.wants_to_hide = False
        self._next_at = None
        if self.board.over:
            self._deal_again()
        self._stale = True

    def pause(self, now: int) -> None:
        self._taps.clear()

    def press(self, slot: int, now: int) -> None:
        cell = self._cells.get(slot)
        if cell is not None:
            self._looked_closed[cell] = self._frame.faces[slot] >= faces.CLOSED
            if not self._taps and not self.board.flags[cell]:
                self._deal_for(cell)  # The time until the release hides the work.
        elif slot == self._new:
            self._bounced = self._next_at is not None and elapsed(now, self._next_at) < _BOUNCE_MS

    def hold(self, slot: int) -> bool:
        cell = self._cells.get(slot)
        if cell is None or self.board.numbers[cell] != CLOSED:
            return False
        if not self.board.over:
            self.board.toggle_flag(cell)
            self._paint([cell])
        return True

    def tap(self, slot: int, now: int) -> None:
        cell = self._cells.get(slot)
        if cell is not None:
            self._taps.append(cell)
        elif slot == self._hide:
            self.wants_to_hide = True
        elif slot == self._new and not self._bounced:
            self._next_at = now if self.board.won else None
            self._deal_again()

    def step(self, now: int) -> int:
        if self._stale:
            self._stale = False
            self._ripples.clear()
            self._paint_all()
            return 0
        if self._dealing:
            self._deal_a_slice(self._dealing)
            return 0
        if self._taps:
            self._play(self._taps[0], now)
            return 0
        for ripple in self._ripples:
            cells = ripple.due(now)
            if not ripple.waiting:
                self._ripples.remove(ripple)
            if cells:
                self._paint(cells)
                return 0
        return ROOM

    def _deal_again(self) -> None:
        self._begin_level(self.level + 1 if self.board.won else 1)

    def _begin_level(self, level: int) -> None:
        self.level = level
        self.board = Board(self._grid, mine_count(self._grid.size, level))
        self._taps: list[int] = []
        self._ripples: list[Ripple] = []
        self._dealing: Iterator[None] | None = None
        self._dealt_for = -1
        self._stale = True

    def _deal_for(self, cell: int) -> None:
        if self.board.mines is None and cell != self._dealt_for:
            grid = self._grid
            self._dealt_for = cell
            self._field = bytearray(grid.size)
            self._dealing = self._deal(
                grid.columns, grid.rows, self.board.count, cell, self._below, self._field
            )

    def _deal_a_slice(self, dealing: Iterator[None]) -> None:
        try:
            next(dealing)
        except StopIteration:
            self._dealing = None

    def _play(self, cell: int, now: int) -> None:
        board = self.board
        if board.mines is None and not board.flags[cell]:
            if cell == self._dealt_for:
                board.lay(self._field)
            else:
                self._deal_for(cell)
            return
        self._taps.pop(0)
        if board.over or self._looked_closed[cell] and board.numbers[cell] != CLOSED:
            return
        opened = board.tap(cell)
        if board.hit:
            self._stale = True
        elif opened:
            ripple = Ripple(self._grid, cell, opened, now)
            self._paint(ripple.due(now))
            if ripple.waiting:
                self._ripples.append(ripple)

    def _paint_all(self) -> None:
        board, shown = self.board, self._frame.faces
        self._paint(range(self._grid.size))
        if board.hit and board.mines:
            for cell, slot in enumerate(self._slots):
                if board.mines[cell]:
                    shown[slot] = faces.HIT if cell in board.hit else faces.MINE
                elif board.flags[cell]:
                    shown[slot] = faces.WRONG_FLAG

    def _paint(self, cells: list[int] | range) -> None:
        """Paint these cells as they are while the game is on, and the controls."""
        board, frame, slots = self.board, self._frame, self._slots
        shown, numbers, flags = frame.faces, board.numbers, board.flags
        for cell in cells:
            # CLOSED follows the number 8, both on the board and in the sheet.
            shown[slots[cell]] = faces.FLAG if flags[cell] else faces.EMPTY + numbers[cell]
        shown[self._hide] = faces.HIDE
        shown[self._counter] = faces.COUNTER
        shown[self._level_key] = faces.BOOM if board.hit else faces.LEVEL
        shown[self._new] = faces.NEXT if board.won else faces.NEW
        frame.set_number(faces.COUNTER_NUMBER, board.flags_left)
        frame.set_number(faces.LEVEL_NUMBER, self.level)
        frame.touch()
