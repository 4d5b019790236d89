"""The order in which opened cells come into view: ring by ring from the tapped key."""

from __future__ import annotations

from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.grid import Grid

_RING_MS = 40  # The widest grid has 15 rings.


class Ripple:
    def __init__(self, grid: Grid, origin: int, cells: list[int], now: int) -> None:
        self.waiting = cells
        self._grid = grid
        self._origin = origin
        self._began = now
        # Opening around a number has no cell at its centre, so it starts one ring out.
        self._first_ring = 0 if origin in cells else 1
        self._shown = self._first_ring - 1

    def due(self, now: int) -> list[int]:
        """The cells to show now. A slow pass makes rings share a step, not the ripple late."""
        ring = self._first_ring + elapsed(now, self._began) // _RING_MS
        if ring == self._shown:
            return []
        self._shown = ring
        origin = self._origin
        if ring == 0:
            cells = [origin]
        else:
            cells = [cell for cell in self.waiting if self._grid.distance(cell, origin) <= ring]
        for cell in cells:
            self.waiting.remove(cell)
        return cells
