"""A board of either game, as far as one frame shows it."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from kmk_mines.screens.mines.board import mine_count
from kmk_mines.shared.header import LEAST_SEED, LONG_NUMBERS, NUMBERS
from kmk_mines.stage.frame import Frame
from kmk_mines.stage.grid import Grid
from kmk_mines_desktop.monitor.faces import Face

_OPEN = {"mines": ".12345678", "mined_out": ".1234:o@ABCD&"}
GAMES = tuple(_OPEN)
_DAY_ZERO = date(1917, 7, 15).toordinal()
_SCORE_AT, _LEVEL_AT, _TIME_AT = NUMBERS


def seed_of(day: date) -> int:
    return day.toordinal() - _DAY_ZERO


@dataclass(frozen=True)
class Position:
    game: str
    columns: int
    letters: str  # By cell.
    level: int
    day: date | None = None  # If it is that day's board.
    seconds: int = 0  # By the keyboard's own clock, which it tells after a win in Mines.
    score: int = 0
    is_a_high_score: bool = False
    is_split: bool = False

    @classmethod
    def read(cls, game: str, grid: Grid, frame: Frame, faces: list[Face]) -> "Position":
        letters = "".join(faces[slot].letter for slot in grid.slots)
        board = game, grid.columns, letters, max(1, frame.number(_LEVEL_AT))
        if game == "mined_out":
            is_best = faces[grid.level].drawing.art == "best"
            return cls(*board, score=frame.number(_SCORE_AT), is_a_high_score=is_best)
        seed = frame.number(LONG_NUMBERS[0])
        day = date.fromordinal(_DAY_ZERO + seed) if seed >= LEAST_SEED else None
        return cls(*board, day, max(0, frame.number(_TIME_AT)), is_split=bool(grid.gap))

    @property
    def size(self) -> str:
        return f"{self.columns} x {len(self.letters) // self.columns}"

    @property
    def mines(self) -> int:
        return mine_count(len(self.letters), self.level)

    @cached_property
    def opened(self) -> frozenset[int]:
        return self.cells_with(_OPEN[self.game])

    @property
    def has_begun(self) -> bool:
        """Mined Out's figure stands on an open cell before its first step."""
        return len(self.opened) > (self.game == "mined_out")

    @property
    def is_lost(self) -> bool:
        return "X" in self.letters

    @property
    def is_won(self) -> bool:
        if self.game == "mined_out":
            return "&" in self.letters
        return self.percent_open == 100 and not self.is_lost

    @property
    def is_over(self) -> bool:
        return self.is_lost or self.is_won

    @property
    def percent_open(self) -> int:
        return min(100, 100 * len(self.opened) // (len(self.letters) - self.mines))

    @property
    def hint(self) -> int | None:
        return min(self.cells_with("?!"), default=None)

    def cells_with(self, letters: str) -> frozenset[int]:
        return frozenset(cell for cell, letter in enumerate(self.letters) if letter in letters)

    def name_of(self, cell: int) -> str:
        return f"{cell % self.columns},{cell // self.columns}"
