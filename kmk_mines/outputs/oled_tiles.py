"""Lays the board and the readouts out on a display, in the largest tiles that fit.

A tiles file holds one strip for each size: its tile width, height and count, then its rows.
"""

from __future__ import annotations

from bitmaptools import readinto
from displayio import Bitmap, Group, Palette, TileGrid

from kmk_mines.sheet import open_data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.layout import Layout

_LETTER_WIDTH, _LETTER_HEIGHT = 6, 10
_READOUTS = 3
_READOUT_LETTERS = 5
_GAP = 2


def arrange(across: int, down: int, layout: Layout, split: bool) -> Group:
    """A group of the board's left half, its right half and the readouts."""
    right_columns = layout.columns // 2
    left_columns, rows = layout.columns - right_columns, layout.rows
    upright, gap = down > across, _GAP * split
    text_width, text_height = _READOUT_LETTERS * _LETTER_WIDTH, _READOUTS * _LETTER_HEIGHT
    if upright:
        most = across // left_columns, (down - text_height - 4 * _GAP) // rows // 2
    elif down >= 2 * text_height:
        most = across // layout.columns, (down - _LETTER_HEIGHT - _GAP) // rows
    else:
        most = (across - text_width - _GAP) // layout.columns, down // rows
    tiles, width, height = _read_tiles("mines", most[0], most[1])
    letters = _read_tiles("font", _LETTER_WIDTH, _LETTER_HEIGHT)[0]
    left, right = tiles(left_columns, rows), tiles(right_columns, rows)
    if upright:
        text = letters(_READOUT_LETTERS, _READOUTS)
        left.x = right.x = (across - left_columns * width + 1) // 2
        right.y = rows * height + 2 * _GAP
        text.y = down - text_height
    elif down >= 2 * text_height:
        text = letters(across // _LETTER_WIDTH // _READOUTS * _READOUTS, 1)
        spare = across - layout.columns * width
        gap = min(2 * gap, spare)
        left.x = (spare - gap) // 2
        right.x = left.x + left_columns * width + gap
        text.x, text.y = min(left.x, 2), down - _LETTER_HEIGHT
    else:
        text = letters(_READOUT_LETTERS, _READOUTS)
        right.x = left_columns * width + gap
        text.x = across - text_width
    group = Group()
    for grid in (left, right, text):
        group.append(grid)
    return group


def _read_tiles(
    name: str, widest: int, highest: int
) -> tuple[Callable[[int, int], TileGrid], int, int]:
    """A maker of grids, and the width and height of their tiles."""
    with open_data(name + ".tiles") as file:
        while header := file.read(3):
            width, height, count = header
            if width <= widest and height <= highest:
                bitmap = Bitmap(width * count, height, 2)
                readinto(bitmap, file, 1, 1, True)
                break
            file.seek((width * count + 7) // 8 * height, 1)
        else:
            raise ValueError("the OLED is too small for this board")
    palette = Palette(2)
    palette[0], palette[1] = 0x000000, 0xFFFFFF

    def make_grid(columns: int, rows: int) -> TileGrid:
        return TileGrid(
            bitmap,
            pixel_shader=palette,
            width=columns,
            height=rows,
            tile_width=width,
            tile_height=height,
        )

    return make_grid, width, height
