"""Turns a run into faces."""

from __future__ import annotations

from micropython import const

from kmk_mines.screens.mined_out.board import COUNT, FIELDS, FLAG, ITEM, KEY, MINE, OPEN
from kmk_mines.screens.mined_out.record import FIGURE
from kmk_mines.shared.header import HIDE_FACE, NUMBERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Record
    from kmk_mines.screens.mined_out.board import Board
    from kmk_mines.stage.frame import Frame
    from kmk_mines.stage.grid import Grid

# The faces. The page is built from these names.
_EMPTY = const(2)  # The trail. The numbers 1 to 4 follow, then footprints.
_CRATER = const(8)  # The same six, where the shield took a mine.
_FIGURE = const(14)  # For each character: with the numbers 0 to 4, then leaving.
_CLOSED = const(26)
_FLAG = const(27)
_MINE = const(28)
_HIT = const(29)
_WRONG_FLAG = const(30)
_SAFE = const(31)
_KEY = const(32)  # The three items, the same as they are found, and the breaking shield.
_GATE = const(39)  # Shut, rising, open.
_HELD = const(42)  # Nothing, the key, the shield, both.
_MENU = const(46)
_SCORE = const(47)
_BEST = const(48)
_LEVEL = const(49)
_BOOM = const(50)
_WON = const(51)
_NEW = const(52)
_NEXT = const(53)

_NO_COUNT = const(5)
_SCORE_AT, _LEVEL_AT, _ = NUMBERS


class Painter:
    def __init__(self, grid: Grid, frame: Frame, record: Record) -> None:
        self._figure = record[FIGURE] % 2
        self._frame = frame
        self._grid = grid

    def paint(self, board: Board, cell: int) -> None:
        ground = board.cells[cell]
        over = board.hit or board.won
        if cell == board.at:
            face = _FIGURE + 6 * self._figure + (_NO_COUNT if board.won else ground & COUNT)
            face = _HIT if board.hit else face
        elif ground & OPEN:
            face = _CRATER if ground & MINE else _EMPTY
            face += ground & COUNT if board.stars < 3 or over else _NO_COUNT
        elif ground >= ITEM:
            face = _KEY - 1 + ground // ITEM
        elif cell == board.gate:
            face = _GATE + 2 * (board.held & KEY)
        elif over and ground & MINE:
            face = _MINE
        elif ground & FLAG:
            face = _WRONG_FLAG if over else _FLAG
        else:
            face = _SAFE if board.is_at_an_end(cell) else _CLOSED
        self._show(cell, face)

    def paint_the_find(self, cell: int, found: int) -> None:
        self._show(cell, _KEY + 2 + found)

    def paint_the_rising_gate(self, board: Board) -> None:
        self._show(board.gate, _GATE + 1)

    def paint_controls(self, board: Board) -> None:
        frame, grid = self._frame, self._grid
        shown, caption = frame.faces, frame.caption
        done = board.won and board.level == FIELDS
        shown[grid.note] = _LEVEL
        shown[grid.menu] = _MENU
        shown[grid.hide] = HIDE_FACE
        shown[grid.counter] = caption[0] = (
            _BOOM if board.hit else _WON if done else _HELD + board.held
        )
        shown[grid.level] = caption[1] = _BEST if board.best else _SCORE
        shown[grid.new] = _NEXT if board.won and not done else _NEW
        caption[2] = shown[grid.new] if board.hit or board.won else _LEVEL
        frame.set_number(_SCORE_AT, board.score)
        frame.set_number(_LEVEL_AT, board.level)
        frame.touch()

    def _show(self, cell: int, face: int) -> None:
        self._frame.faces[self._grid.slots[cell]] = face
        self._frame.touch()
