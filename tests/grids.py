from functools import cache

from kmk_mines.stage.grid import Grid


@cache
def plain_grid(columns, rows):
    """Each cell's slot is its own number, and the controls come after them."""
    size = columns * rows
    cells = [range(first, first + columns) for first in range(0, size, columns)]
    return Grid(cells, range(size, size + 4))
