"""A game on the grid just taught. It runs here, since the keyboard has yet to get that grid."""

from array import array
from dataclasses import replace
from random import randrange
from typing import Any

from kmk_mines.screens.mines import dealer
from kmk_mines.screens.mines.board import Board
from kmk_mines.screens.mines.moves import Moves
from kmk_mines.screens.mines.painter import Painter
from kmk_mines.screens.mines.screen import MinesScreen
from kmk_mines.shared.catalogue import GAMES
from kmk_mines.shared.gestures import TAP, Gestures
from kmk_mines.stage.frame import Frame
from kmk_mines.stage.grid import Grid
from kmk_mines_desktop.monitor.faces import Faces
from kmk_mines_desktop.shape.rectangle import Shape
from kmk_mines_desktop.watch import scene
from kmk_mines_desktop.watch.description import Description
from kmk_mines_desktop.watch.view import View

_USUAL_FLAG_MS = 333


class Trial:
    def __init__(self, keyboard: Description, shape: Shape, now: int) -> None:
        left = sum(not keyboard.keys[slot].is_right for slot in shape.rows[0])
        grid = Grid(shape.rows, shape.controls, gap=left % len(shape.rows[0]))
        self.frame = Frame(keyboard.slot_count)
        self.is_over = False
        self._grid = grid
        self._keyboard = replace(keyboard, grid=grid)
        self._faces = Faces()
        self._gestures = Gestures(keyboard.start.flag_ms if keyboard.start else _USUAL_FLAG_MS)
        self.frame.enter(GAMES[0].first_page)
        painter, record = (
            Painter(grid, self.frame),
            memoryview(array("H", [0] * len(GAMES[0].fields))),
        )
        moves = Moves(painter, record, randrange, dealer.deal)
        self._screen = MinesScreen(Board(grid, 1), painter, moves)
        self._screen.resume(now, False)

    def draw(self) -> dict[str, Any]:
        faces = self._faces.read(self.frame)
        return scene.draw(View("mines", "", self._keyboard, faces, pressed=self.frame.pressed))

    def letters(self) -> list[str]:
        return [face.letter for face in self._faces.read(self.frame)]

    def step(self, events: list[tuple[int, bool]], now: int) -> None:
        screen, gestures = self._screen, self._gestures
        for slot, pressed in events:
            self.frame.pressed = slot if pressed else -1
            if pressed:
                gestures.press(slot, now, now)
                screen.press(slot, now)
            elif gestures.release(slot, now, now) == TAP:
                self.is_over = self.is_over or slot == self._grid.hide
                screen.tap(slot, now)
        while (slot := gestures.next_hold(now)) >= 0:
            if screen.hold(slot):
                gestures.use_up(slot)
        while screen.step(now):
            continue
