"""Turns a board into faces, with the ripple of an opening area and the winner's wave of light."""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.clock import elapsed
from kmk_mines.shared.header import HIDE_FACE, LEAST_SEED, LONG_NUMBERS, NUMBERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.screens.mines.board import Board
    from kmk_mines.stage.frame import Frame
    from kmk_mines.stage.grid import Grid

# The faces, after the blank and Hide. The page is built from these names.
_EMPTY = const(2)  # The numbers 1 to 8 follow.
_CLOSED = const(11)
_FLAG = const(12)
_MINE = const(13)
_HIT = const(14)
_WRONG_FLAG = const(15)
_SAFE_HINT = const(16)
_FLAG_HINT = const(17)
_MENU = const(18)
_COUNTER = const(19)
_LEVEL = const(20)
_BOOM = const(21)
_NEW = const(22)
_NEXT = const(23)
_TIME = const(24)
_SHINE = const(23)  # Added to a face from _EMPTY to _FLAG, it gives the same cell, lit up.
_WON = const(36)

_RING_MS = const(40)  # The widest grid has 15 rings.
_WAVE_COLUMN_MS = const(60)
_WAVE_WIDTH = const(2)
_COUNTER_AT, _LEVEL_AT, _TIME_AT = NUMBERS
_SEED_AT = LONG_NUMBERS[0]  # No face shows it, but the computer reads it.


class Painter:
    def __init__(self, grid: Grid, frame: Frame) -> None:
        self._frame = frame
        self._grid = grid
        self._slots = grid.slots

    def begin(self, board: Board) -> None:
        self.stale = True
        self._board = board
        self._ripples: list[list[Any]] = []  # Each: origin, when it began, ring shown, cells.
        self._wave_began: int | None = None
        self._wave_front = 0
        self._frame.set_number(_LEVEL_AT, board.level)
        if board.seed or self._frame.number(_SEED_AT) >= LEAST_SEED:  # A change costs the link.
            self._frame.set_number(_SEED_AT, board.seed)

    def paint_all(self) -> None:
        board = self._board
        shown = self._frame.faces
        slots = self._slots
        self.stale = False
        self._ripples.clear()
        self._paint(range(len(slots)))
        if board.hit and board.mines:
            for cell in range(len(slots)):
                if board.mines[cell]:
                    shown[slots[cell]] = _HIT if cell in board.hit else _MINE
                elif board.flags[cell]:
                    shown[slots[cell]] = _WRONG_FLAG
                elif cell == board.hint:
                    shown[slots[cell]] = _EMPTY + board.numbers[cell]

    def looks_closed(self, slot: int) -> bool:
        return self._frame.faces[slot] >= _CLOSED

    def show_move(self, cells: list[int]) -> None:
        hint, self._board.hint = self._board.hint, -1
        self._paint(cells if hint < 0 else cells + [hint])

    def show_hint(self, cell: int) -> None:
        self.show_move([])
        self._board.hint = cell
        self._paint([cell])

    def ripple(self, origin: int, cells: list[int], began: int) -> None:
        """The cells come into view ring by ring. With none, only the controls are painted."""
        self._ripples.append([origin, began, 0 if cells else -1, cells])

    def animate(self, now: int) -> bool:
        """Return whether anything was painted."""
        for ripple in self._ripples:
            origin, began, shown, waiting = ripple
            ring = elapsed(now, began) // _RING_MS  # After a slow pass, rings share a step.
            if ring > shown:
                due = self._grid.within(ring, origin, waiting)
                ripple[2:] = ring, [cell for cell in waiting if cell not in due]
                if not ripple[3]:
                    self._ripples.remove(ripple)
                self._paint(due)
                return True
        return not (self._board.safe_left or self._ripples) and self._celebrate(now)

    def _celebrate(self, now: int) -> bool:
        columns, size = self._grid.columns, len(self._slots)
        if self._wave_began is None:
            self._wave_began = now
        front = elapsed(now, self._wave_began) // _WAVE_COLUMN_MS
        if self._board.hit or self._wave_front > min(front, columns + _WAVE_WIDTH):
            return False
        front, shown = self._wave_front, self._frame.faces
        self._wave_front += 1
        if 0 <= front - _WAVE_WIDTH < columns:
            self._paint(range(front - _WAVE_WIDTH, size, columns))
        for cell in range(front, size if front < columns else 0, columns):
            shown[self._slots[cell]] += _SHINE
        self._frame.touch()
        return True

    def _paint(self, cells: list[int] | range) -> None:
        """Paint these cells as they are while the game is on, and the controls."""
        board = self._board
        frame = self._frame
        slots = self._slots
        shown = frame.faces
        numbers = board.numbers
        flags = board.flags
        for cell in cells:
            # _CLOSED follows the number 8, both on the board and in the sheet.
            shown[slots[cell]] = _FLAG if flags[cell] else _EMPTY + numbers[cell]
        if board.hint >= 0:
            shown[slots[board.hint]] = _FLAG_HINT if flags[board.hint] else _SAFE_HINT
        grid = self._grid
        won, caption = board.is_won(), frame.caption
        shown[grid.note] = _TIME if won else 0
        shown[grid.menu] = _MENU
        shown[grid.hide] = HIDE_FACE
        shown[grid.counter] = caption[0] = _COUNTER
        shown[grid.level] = caption[1] = _BOOM if board.hit else _LEVEL
        shown[grid.new] = caption[2] = _NEXT if won else _NEW
        if won:
            caption[0], caption[1] = _WON, _TIME
            frame.set_number(_TIME_AT, board.played_ms // 1000)
        frame.set_number(_COUNTER_AT, board.flags_left)
        frame.touch()
