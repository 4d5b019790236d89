"""Mines as a screen: gestures become moves, flags and hints."""

from __future__ import annotations

from random import randrange

from micropython import const

from kmk_mines.resident.clock import elapsed
from kmk_mines.screens.mines.board import CLOSED, Board
from kmk_mines.screens.mines.classic import deal_at_random
from kmk_mines.screens.mines.dealer import deal, fixed_sequence
from kmk_mines.screens.mines.moves import Moves
from kmk_mines.screens.mines.painter import Painter
from kmk_mines.shared.screen import PLAY, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.play.store import Store
    from kmk_mines.protocols import Record, Snapshot
    from kmk_mines.stage.frame import Frame
    from kmk_mines.stage.grid import Grid
    from kmk_mines.survey.survey import Findings

_TODAYS_LEVEL = const(4)


def open_screen(
    grid: Grid, frame: Frame, record: Record, snapshot: Snapshot, store: Store
) -> Screen:
    painter, is_fair = Painter(grid, frame), store.settings["deal"] == "fair"
    if store.found.seed:
        return TodaysBoard(grid, painter, snapshot, store.found)
    moves = Moves(painter, record, randrange, deal if is_fair else deal_at_random)
    return MinesScreen(Board(grid, 1, snapshot), painter, moves)


class MinesScreen(Screen):
    def __init__(self, board: Board, painter: Painter, moves: Moves) -> None:
        self._grid = board.grid
        self._painter = painter
        self._moves = moves
        self._now = 0
        self._begin(board)

    def resume(self, now: int, was_hidden: bool) -> None:
        self._now = now
        if was_hidden and self.board.is_over():
            self._deal_again()
        self._painter.begin(self.board)

    def pause(self, now: int) -> None:
        self._moves.finish()

    def press(self, slot: int, now: int) -> None:
        board, cell = self.board, self._grid.cell_at(slot)
        self._flagged = -1
        self._hints_before = board.hint, board.hints
        if cell >= 0:
            self._moves.press(cell, self._painter.looks_closed(slot), now)

    def hold(self, slot: int) -> bool:
        board, cell = self.board, self._grid.cell_at(slot)
        if slot == self._grid.counter:
            self._moves.wants_hint = board.mines is not None
        elif cell < 0 or board.numbers[cell] != CLOSED:
            return False
        elif not board.is_over():
            self._flagged = cell
            board.toggle_flag(cell)
            self._painter.show_move([cell])
        return True

    def is_won(self) -> bool:
        return self.board.is_won()

    def tap(self, slot: int, now: int) -> None:
        cell = self._grid.cell_at(slot)
        if cell >= 0:
            self._moves.taps.append(cell)
        elif slot == self._grid.new:
            self._deal_again()

    def take_back(self) -> None:
        if self._flagged >= 0:
            self.board.toggle_flag(self._flagged)
        self.board.hint, self.board.hints = self._hints_before

    def step(self, now: int) -> bool:
        board, painter = self.board, self._painter
        if board.mines and board.safe_left:
            board.played_ms += elapsed(now, self._now)
        self._now = now
        if painter.stale:
            painter.paint_all()
            return True
        return self._moves.step(now) or painter.animate(now)

    def is_busy(self) -> bool:
        return bool(self._moves.work or self._painter.stale or not self._moves.taps)

    def snapshot(self) -> Snapshot:
        return self.board.snapshot()

    def _deal_again(self) -> None:
        self._begin(Board(self._grid, self.board.level + 1 if self.board.is_won() else 1))

    def _begin(self, board: Board) -> None:
        self.board = board
        self._painter.begin(board)
        self._moves.begin(board)


class TodaysBoard(MinesScreen):
    """The seed alone decides its first cell and its mines. New returns to the player's own game."""

    def __init__(self, grid: Grid, painter: Painter, snapshot: Snapshot, found: Findings) -> None:
        self._found, seed = found, found.seed
        board = Board(grid, _TODAYS_LEVEL, snapshot, seed)
        if not snapshot or snapshot[-1] != seed or not board.mines or board.is_over():
            board = Board(grid, _TODAYS_LEVEL, None, seed)
        chance = fixed_sequence(seed * 7919 % 32748 + 1)  # Days in a row begin far apart.
        moves = Moves(painter, [0] * 4, chance, deal)  # type: ignore[arg-type]
        super().__init__(board, painter, moves)
        if not board.mines:
            moves.taps.append(chance(grid.size))

    def pause(self, now: int) -> None:
        super().pause(now)
        if self.board.is_over() and self.wants != PLAY:  # Unless the computer asks for it again.
            self._found.seed = 0

    def _deal_again(self) -> None:
        self._found.seed, self.wants = 0, PLAY
