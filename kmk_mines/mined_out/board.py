"""The rules of one run of Mined Out. It knows nothing of keys, halves, pictures or clocks.

A cell's place is its index on a map with a margin, where each neighbour is a constant offset.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

DOWN = const(18)  # The widest grid and its margins.
AROUND = (1, -DOWN, DOWN, -1)

# A place's byte: the mines beside it, three bits, and its item times ITEM.
COUNT = const(7)
MINE = const(8)
OPEN = const(16)  # Walked on.
FLAG = const(32)
ITEM = const(64)
KEY, SHIELD, CHEST, BLAST = range(1, 5)  # What a step can find.

FIELDS = const(5)
_POINTS = (5, 25, 0, 60)  # For a new column, the key, the shield and a chest.
_SHIELD_LEFT = const(25)
_PAR_SECONDS = const(45)  # Each second under it is two points.
_CELLS_A_SLICE = const(8)


def mine_count(cells: int, stars: int) -> int:
    return (cells * (4 + 2 * stars) + 28) // 56


class Board:
    def __init__(self, stars: int) -> None:
        self.stars = stars
        self.score = self.level = self.best = 0  # Best: the high score, if this run set it.
        self.begin()

    def begin(self) -> None:
        """The next field, for the dealer to fill in."""
        self.level += 1
        self.cells = bytearray()
        self.at = self.gate = self.played_ms = 0
        self.held = 0  # KEY and SHIELD, as bits.
        self.column = 1  # The furthest yet.
        self.moved = self.hit = self.won = False

    def toggle_flag(self, place: int) -> bool:
        if self.hit or self.won or not 1 < place % DOWN < self.gate % DOWN:
            return False
        if self.cells[place] & ~(COUNT | MINE | FLAG):
            return False
        self.cells[place] ^= FLAG
        return True

    def route(self, goal: int, places: list[int]) -> Iterator[None]:
        """In slices: list the shortest way there along the trail, if there is one."""
        cells = self.cells
        if cells[goal] & FLAG or goal == self.gate and not self.held & KEY:
            return
        towards = bytearray(len(cells))
        waiting = [goal]
        towards[goal] = goal
        for index, place in enumerate(waiting):
            if towards[self.at]:
                break
            for offset in AROUND:
                if cells[place + offset] & OPEN and not towards[place + offset]:
                    towards[place + offset] = place
                    waiting.append(place + offset)
            if index % _CELLS_A_SLICE == _CELLS_A_SLICE - 1:
                yield None
        place = self.at
        while towards[place] and place != goal:
            place = towards[place]
            places.append(place)

    def step(self, place: int) -> int:
        """Move to a neighbour. Return the item found there, BLAST for a mine, or 0."""
        cell = self.cells[place]
        self.at = place
        self.moved = True
        self.cells[place] = cell & (COUNT | MINE) | OPEN
        found = cell // ITEM
        if cell & (MINE | OPEN) == MINE:
            self.hit = not self.held & SHIELD
            self.held &= ~SHIELD
            found = BLAST
        elif found:
            self.score += _POINTS[found]
            self.held |= 0 if found == CHEST else found
        if place % DOWN > self.column and not self.hit:
            self.column += 1
            self.score += _POINTS[0]
        if place == self.gate:
            self.won = True
            self.score += 2 * max(0, _PAR_SECONDS - self.played_ms // 1000)
            self.score += _SHIELD_LEFT if self.held & SHIELD else 0
        return found
