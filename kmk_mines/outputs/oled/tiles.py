"""Lays the board and the caption out on a display, in the largest tiles that fit.

A tiles file holds one strip for each size: its tile width, height and count, then its rows.
"""

from __future__ import annotations

from bitmaptools import readinto
from displayio import Bitmap, Group, Palette, TileGrid
from micropython import const

from kmk_mines.shared.files import open_data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.stage.grid import Grid

    Tiles = tuple[Bitmap, int, int]  # The strip, and a tile's width and height.

_LETTERS = (5, 10)  # That a line of the caption needs: in a game, and on a panel.
_LETTER_WIDTH = const(6)
_LETTER_HEIGHT = const(10)
LINES = const(3)  # Of the caption.
_MARGIN = const(2)


def arrange(size: tuple[int, int], grid: Grid, is_panel: int, font: Bitmap | None) -> Group:
    """A group of the board's left half, its right half and the caption."""
    across, down = size
    right_columns = grid.columns // 2
    left_columns, rows = grid.columns - right_columns, grid.rows
    upright, gap = down > across, _MARGIN if grid.gap else 0
    text_width, text_height = _LETTERS[is_panel] * _LETTER_WIDTH, LINES * _LETTER_HEIGHT
    below = down >= 2 * text_height
    if upright:  # Ten letters do not fit across, so they run down it, as on a book's spine.
        text_down = text_width if is_panel else text_height
        most = across // left_columns, (down - text_down - 4 * _MARGIN) // rows // 2
    elif below:
        text_down = text_height if is_panel else _LETTER_HEIGHT
        most = across // grid.columns, (down - text_down - _MARGIN) // rows
    else:
        most = (
            (across - text_width - 2 * _MARGIN * is_panel - _MARGIN) // grid.columns,
            down // rows,
        )
    tiles = _read_tiles("cells", most, is_panel)
    letters = (font or _read_tiles("font", size, 0)[0], _LETTER_WIDTH, _LETTER_HEIGHT)
    width, height = tiles[1:]
    left, right = _tile_grid(tiles, left_columns, rows), _tile_grid(tiles, right_columns, rows)
    if upright:
        left.x = right.x = (across - left_columns * width + 1) // 2
        right.y = rows * height + (2 - is_panel) * _MARGIN
        top = right.y + rows * height + _MARGIN if is_panel else down - text_height
        text = _tile_grid(
            letters, (down - top) // _LETTER_WIDTH if is_panel else _LETTERS[0], LINES
        )
        text.transpose_xy = text.flip_y = bool(is_panel)
        text.y = top
    elif below:
        count = across // _LETTER_WIDTH
        text = _tile_grid(letters, count // LINES * LINES, LINES if is_panel else 1)
        spare = across - grid.columns * width
        gap = min(2 * gap, spare)
        left.x = (spare - gap) // 2
        right.x = left.x + left_columns * width + gap
        text.x, text.y = min(left.x, 2), down - text_down
    else:
        right.x = left_columns * width + gap
        count = (across - grid.columns * width - 2 * _MARGIN) // _LETTER_WIDTH
        text = _tile_grid(letters, count if is_panel else _LETTERS[0], LINES)
        text.x = across - text.width * _LETTER_WIDTH
    group = Group()
    for part in (left, right, text):
        group.append(part)
    return group


def _read_tiles(name: str, most: tuple[int, int], or_smallest: int) -> Tiles:
    with open_data(name + ".tiles") as file:
        end = file.seek(0, 2)
        at = best = 0
        while at + 3 < end:
            file.seek(at)
            width, height, count = file.read(3)
            first = at + 3
            at = first + (width * count + 7) // 8 * height
            if not best and (width <= most[0] and height <= most[1] or or_smallest and at == end):
                best, size = first, (width, height, count)
        if at != end or not end:
            raise ValueError(name + ".tiles is damaged; copy kmk_mines again")
        if not best:
            raise ValueError("the OLED is too small for this board")
        file.seek(best)
        bitmap = Bitmap(size[0] * size[2], size[1], 2)
        readinto(bitmap, file, 1, 1, True)
    return bitmap, size[0], size[1]


def _tile_grid(tiles: Tiles, columns: int, rows: int) -> TileGrid:
    palette = Palette(2)
    palette[0], palette[1] = 0x000000, 0xFFFFFF
    return TileGrid(
        tiles[0],
        pixel_shader=palette,
        width=columns,
        height=rows,
        tile_width=tiles[1],
        tile_height=tiles[2],
    )
