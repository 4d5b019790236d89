"""Where each key is in a picture that spans the keyboard."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.core.grid import Grid


def positions(grid: Grid, slots: bytes) -> tuple[bytes, bytes]:
    """The column and the row of each slot. Thumb keys make one more row."""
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
