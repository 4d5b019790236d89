"""The rules of one board. It knows nothing of keys, halves, pictures or clocks."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import Snapshot
    from kmk_mines.stage.grid import Grid

CLOSED = const(9)  # In `numbers`: not open yet.
_FREE_AT_FIRST_TAP = const(9)
_CELLS_A_SLICE = const(10)


def mine_count(cells: int, level: int) -> int:
    """One mine for six cells, and one more for each level, while the first tap has room."""
    return min((cells + 3) // 6 + level - 1, cells - _FREE_AT_FIRST_TAP)


class Board:
    def __init__(self, grid: Grid, level: int, snapshot: Snapshot = None, seed: int = 0) -> None:
        self.grid = grid
        self.level = level
        self.seed = seed  # Of today's board, or 0.
        self.count = count = mine_count(grid.size, level)
        self.hint = -1  # The cell that is marked.
        self.mines: bytearray | None = None  # Laid at the first tap.
        self.numbers = bytearray(bytes((CLOSED,)) * grid.size)  # What the player can see.
        self.flags = bytearray(grid.size)
        self.flags_left = count
        self.hit: list[int] = []
        self.safe_left = grid.size - count
        self.played_ms = self.hints = 0  # Counted by the screen.
        self._touching = bytearray(grid.size)
        if snapshot:
            self.level, self.count, self.mines, self._touching, self.numbers = snapshot[:5]
            self.flags, self.flags_left, self.hit, self.safe_left = snapshot[5:9]
            self.hint, self.hints, self.played_ms, _ = snapshot[9:]

    def snapshot(self) -> Snapshot:
        field = self.level, self.count, self.mines, self._touching, self.numbers
        moves = self.flags, self.flags_left, self.hit, self.safe_left
        return field + moves + (self.hint, self.hints, self.played_ms, self.seed)

    def is_won(self) -> bool:
        return not self.safe_left and not self.hit

    def is_over(self) -> bool:
        return bool(self.hit) or not self.safe_left

    def count_touching(self, mines: bytearray) -> Iterator[None]:
        """In slices. It must have run for the field that then becomes `mines`."""
        touching = self._touching = bytearray(len(mines))
        counted = 0
        for cell in range(len(mines)):
            if mines[cell]:
                for other in self.grid.around(cell):
                    touching[other] += 1
                counted += 1
                if counted % _CELLS_A_SLICE == 0:
                    yield None

    def toggle_flag(self, cell: int) -> None:
        if self.numbers[cell] == CLOSED and not self.is_over():
            self.flags[cell] ^= 1
            self.flags_left += -1 if self.flags[cell] else 1

    def tap(self, cell: int) -> list[int]:
        """Open a closed cell, or around a satisfied number. Return those cells, for `spread`."""
        numbers, flags = self.numbers, self.flags
        if self.is_over() or flags[cell]:
            return []
        if numbers[cell] == CLOSED:
            return self._open([cell])
        around = self.grid.around(cell)
        if sum([flags[other] for other in around]) != numbers[cell]:
            return []
        return self._open([c for c in around if numbers[c] == CLOSED and not flags[c]])

    def spread(self, opened: list[int]) -> Iterator[None]:
        """Open around each empty cell, in slices. The list grows as the area does."""
        numbers = self.numbers
        touching = self._touching
        flags = self.flags
        spread_from = 0
        for cell in opened:
            if touching[cell]:
                continue
            for other in self.grid.around(cell):
                if numbers[other] == CLOSED:
                    numbers[other] = touching[other]
                    self.safe_left -= 1
                    if flags[other]:
                        flags[other] = 0
                        self.flags_left += 1
                    opened.append(other)  # Last, so that a MemoryError leaves the counts right.
            spread_from += 1
            if spread_from % _CELLS_A_SLICE == 0:
                yield None

    def _open(self, cells: list[int]) -> list[int]:
        mines = self.mines
        if mines is None:
            raise ValueError("the mines must be laid before the first tap")
        self.hit = [cell for cell in cells if mines[cell]]
        opened = [cell for cell in cells if not mines[cell]]
        for cell in opened:
            self.numbers[cell] = self._touching[cell]
        self.safe_left -= len(opened)
        return opened
