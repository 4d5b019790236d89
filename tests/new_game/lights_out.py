"""Lights Out: a tap flips a cell and those beside it. The record counts the wins."""

from micropython import const

from kmk_mines.shared.header import HIDE_FACE, NUMBERS
from kmk_mines.shared.screen import Screen

_DARK = const(2)  # The faces of lights_out.toml, after the blank and Hide.
_WINS = const(4)


class LightsOut(Screen):
    def __init__(self, grid, frame, record, snapshot):
        self._grid = grid
        self._frame = frame
        self._record = record
        self._lit = snapshot[0] if snapshot else bytearray(grid.size)
        if not snapshot:
            self._flip(0)

    def resume(self, now, was_hidden):
        self._paint()

    def tap(self, slot, now):
        cell = self._grid.cell_at(slot)
        if cell >= 0:
            self._flip(cell)
            self._record[0] += not any(self._lit)
            self._paint()

    def snapshot(self):
        return (self._lit,)

    def _flip(self, cell):
        for other in [cell] + list(self._grid.beside(cell)):
            self._lit[other] ^= 1

    def _paint(self):
        frame = self._frame
        for cell, slot in enumerate(self._grid.slots):
            frame.faces[slot] = _DARK + self._lit[cell]
        frame.faces[self._grid.hide] = HIDE_FACE
        frame.faces[self._grid.counter] = _WINS
        frame.set_number(NUMBERS[0], self._record[0])
        frame.touch()


def open_screen(grid, frame, record, snapshot, store):
    return LightsOut(grid, frame, record, snapshot)
