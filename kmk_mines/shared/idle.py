"""What the idle styles share. Each half draws its own keys, by its own clock."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.stage.grid import Grid

FADE_MS = const(3000)
STEP_MS = const(300)

_BLINK = b"\1\3\4\5\4\3\1"
_SWELL = b"\1\2\3\4\5\6\7\7\7\6\5\4\3\2\1"
BREATH = _BLINK + bytes(10) + _SWELL + bytes(18)  # A level from 0 to 7 for each step.
PHASE_PER_SLOT = const(19)  # Far from a whole breath along a row, and down a column of 12 or 14.


def scatter(first: int, second: int) -> int:
    """A byte that looks random. The real random source is left to the dealer."""
    mixed = (first * 97 + second * 61 + 13) & 0x3FFF
    return (mixed * mixed + mixed * 151) >> 5 & 255


def positions(grid: Grid, slots: bytes) -> tuple[bytes, bytes]:
    """Each slot's column and row in a picture that spans the keyboard, thumb row included."""
    columns, cells = grid.columns, list(grid.slots)
    first, count = cells[-1] + 1, max(grid.controls) - cells[-1]
    xs, ys = [], []
    for slot in slots:
        if slot in cells:
            y, x = divmod(cells.index(slot), columns)
        elif slot < first:
            y, x = min(slot // columns, grid.rows - 1), columns // 2
        else:
            y, x = grid.rows, slot - first + (columns - count) // 2
        xs.append(min(max(x, 0), columns - 1))
        ys.append(y)
    return bytes(xs), bytes(ys)
