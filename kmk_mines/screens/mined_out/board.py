"""The rules of one run of Mined Out. It knows nothing of keys, halves, pictures or clocks."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import Snapshot
    from kmk_mines.stage.grid import Grid

# A cell's byte: the mines beside it, three bits, and its item times ITEM.
COUNT = const(7)
MINE = const(8)
OPEN = const(16)  # Walked on.
FLAG = const(32)
ITEM = const(64)

# What a step can find.
KEY = const(1)
SHIELD = const(2)
CHEST = const(3)
_BLAST = const(4)

FIELDS = const(5)
_POINTS = (5, 25, 0, 60)  # For a new column, the key, the shield and a chest.
_SHIELD_LEFT = const(25)
_PAR_SECONDS = const(45)  # Each second under it is two points.
_CELLS_A_SLICE = const(8)
_NOWHERE = const(255)


def mine_count(cells: int, stars: int) -> int:
    return (cells * (4 + 2 * stars) + 28) // 56


class Board:
    def __init__(self, grid: Grid, stars: int, snapshot: Snapshot = None) -> None:
        self.stars = stars
        self.score = self.level = self.best = 0  # Best: the high score, if this run set it.
        self._grid = grid
        self.begin()
        if snapshot:
            self.stars = snapshot[0]
        if snapshot and len(snapshot) > 1:
            self.score, self.level, self.best, self.cells, self.at = snapshot[1:6]
            self.gate, self.played_ms, self.held, self.column = snapshot[6:10]
            self.moved, self.hit, self.won = snapshot[10:]

    def snapshot(self) -> Snapshot:
        run = self.stars, self.score, self.level, self.best, self.cells, self.at
        field = self.gate, self.played_ms, self.held, self.column
        return run + field + (self.moved, self.hit, self.won)

    def begin(self) -> None:
        """The next field, for the dealer to fill in."""
        self.level += 1
        self.cells = bytearray()
        self.at = self.gate = self.played_ms = 0
        self.held = 0  # KEY and SHIELD, as bits.
        self.column = 0  # The furthest yet.
        self.moved = self.hit = self.won = False

    def is_at_an_end(self, cell: int) -> bool:
        """The end columns are safe."""
        return not 0 < cell % self._grid.columns < self._grid.columns - 1

    def toggle_flag(self, cell: int) -> bool:
        if self.hit or self.won or not self.cells or self.is_at_an_end(cell):
            return False
        if self.cells[cell] & ~(COUNT | MINE | FLAG):
            return False
        self.cells[cell] ^= FLAG
        return True

    def route(self, goal: int, way: list[int]) -> Iterator[None]:
        """In slices: list the shortest way there along the trail, if there is one."""
        cells = self.cells
        if cells[goal] & FLAG or goal == self.gate and not self.held & KEY:
            return
        towards = bytearray(bytes((_NOWHERE,)) * len(cells))
        waiting = [goal]
        towards[goal] = goal
        for index, cell in enumerate(waiting):
            if towards[self.at] != _NOWHERE:
                break
            for other in self._grid.beside(cell):
                if cells[other] & OPEN and towards[other] == _NOWHERE:
                    towards[other] = cell
                    waiting.append(other)
            if index % _CELLS_A_SLICE == _CELLS_A_SLICE - 1:
                yield None
        cell = self.at
        while towards[cell] != _NOWHERE and cell != goal:
            cell = towards[cell]
            way.append(cell)

    def step(self, cell: int) -> int:
        """Move to a neighbour. Return the item found there, or after those a blast, or 0."""
        ground = self.cells[cell]
        self.at = cell
        self.moved = True
        self.cells[cell] = ground & (COUNT | MINE) | OPEN
        found = ground // ITEM
        if ground & (MINE | OPEN) == MINE:
            self.hit = not self.held & SHIELD
            self.held &= ~SHIELD
            found = _BLAST
        elif found:
            self.score += _POINTS[found]
            self.held |= 0 if found == CHEST else found
        if cell % self._grid.columns > self.column and not self.hit:
            self.column += 1
            self.score += _POINTS[0]
        if cell == self.gate:
            self.won = True
            self.score += 2 * max(0, _PAR_SECONDS - self.played_ms // 1000)
            self.score += _SHIELD_LEFT if self.held & SHIELD else 0
        return found
