"""Turns a run into faces. The page is built from these names."""

from __future__ import annotations

from micropython import const

from kmk_mines.frame import HIDE, NUMBERS
from kmk_mines.mined_out import board as rules
from kmk_mines.mined_out.board import COUNT, DOWN, FIELDS, ITEM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.frame import Frame
    from kmk_mines.layout import Layout
    from kmk_mines.mined_out.board import Board

MODE = const(4)

EMPTY = const(2)  # The trail. The numbers 1 to 4 follow, then footprints.
CRATER = const(8)  # The same six, where the shield took a mine.
FIGURE = const(14)  # For each character: with the numbers 0 to 4, then leaving.
CLOSED, FLAG, MINE, HIT, WRONG_FLAG, SAFE = range(26, 32)
KEY = const(32)  # The three items, the same as they are found, and the breaking shield.
GATE = const(39)  # Shut, rising, open.
HELD = const(42)  # Nothing, the key, the shield, both.
MENU, SCORE, BEST, LEVEL, BOOM, WON, NEW, NEXT = range(46, 54)

FOUND = KEY + 2  # Plus what a step found.
_NO_COUNT = const(5)


class Painter:
    def __init__(self, layout: Layout, frame: Frame, figure: int) -> None:
        self.figure = figure
        self.slots = bytearray(b"\xff") * ((layout.rows + 2) * DOWN)  # By place.
        self._frame = frame
        self._layout = layout
        for cell, slot in enumerate(layout.cell_slots()):
            self.slots[(cell // layout.columns + 1) * DOWN + cell % layout.columns + 1] = slot

    def show(self, place: int, face: int) -> None:
        self._frame.faces[self.slots[place]] = face
        self._frame.touch()

    def paint(self, board: Board, place: int) -> None:
        cell = board.cells[place]
        over = board.hit or board.won
        if place == board.at:
            face = FIGURE + 6 * self.figure + (_NO_COUNT if board.won else cell & COUNT)
            face = HIT if board.hit else face
        elif cell & rules.OPEN:
            face = CRATER if cell & rules.MINE else EMPTY
            face += cell & COUNT if board.stars < 3 or over else _NO_COUNT
        elif cell >= ITEM:
            face = KEY - 1 + cell // ITEM
        elif place == board.gate:
            face = GATE + 2 * (board.held & rules.KEY)
        elif over and cell & rules.MINE:
            face = MINE
        elif cell & rules.FLAG:
            face = WRONG_FLAG if over else FLAG
        else:
            face = CLOSED if 1 < place % DOWN < self._layout.columns else SAFE
        self.show(place, face)

    def paint_controls(self, board: Board) -> None:
        frame = self._frame
        shown, caption = frame.faces, frame.caption
        hide, counter, level, new = self._layout.controls
        note, menu = self._layout.spare
        done = board.won and board.level == FIELDS
        shown[note] = LEVEL
        shown[menu] = MENU
        shown[hide] = HIDE
        shown[counter] = caption[0] = BOOM if board.hit else WON if done else HELD + board.held
        shown[level] = caption[1] = BEST if board.best else SCORE
        shown[new] = NEXT if board.won and not done else NEW
        caption[2] = shown[new] if board.hit or board.won else LEVEL
        frame.set_number(NUMBERS, board.score)
        frame.set_number(NUMBERS + 2, board.level)
        frame.touch()
