"""The pixels of Eden and IDDQD. Only whole numbers are used, so every machine builds the same."""

from collections.abc import Callable
from random import Random

from PIL import Image

from kmk_mines.outputs.idle import film
from kmk_mines_desktop.sheets.encode import columns
from kmk_mines_desktop.sheets.lettering import HEIGHT

_BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
_COMETS, _STARS = 16, 170
_FLAME_WIDTH, _FLAME_HEIGHT = 12, 32
_FIRE_RISE = 12  # Pixels a frame.


def sky_strip() -> bytes:
    chance = Random(1)
    light: dict[tuple[int, int], int] = {}
    for _ in range(_STARS):
        light[_below(chance, film.SKY_COLUMNS), _below(chance, HEIGHT)] = 255
    for comet in range(_COMETS):
        head = comet * film.SKY_COLUMNS // _COMETS + _below(chance, 60)
        middle, length = 6 + _below(chance, HEIGHT - 12), 60 + _below(chance, 110)
        for back in range(-4, length):
            for side in range(-4, 5):
                tail = 230 * (length - back) // length - side * side * (14 + 40 * back // length)
                level = 255 if back * back + side * side <= 12 else tail * (back > 0)
                place = (head - back) % film.SKY_COLUMNS, middle + side
                light[place] = max(level, light.get(place, 0))
    whole = film.SKY_COLUMNS + film.WINDOW_COLUMNS
    return _strip(film.SKY_COLUMNS, whole, lambda x, y: light.get((x, y), 0))


def fire_strip() -> bytes:
    """Frame by frame, each from the lowest row of keys up."""
    chance = Random(2)
    across = film.FIRE_COLUMNS // _FLAME_WIDTH
    down = film.FIRE_FRAMES * _FIRE_RISE // _FLAME_HEIGHT
    knots = [[_below(chance, 256) for _ in range(across)] for _ in range(down)]

    def noise(x: int, y: int) -> int:
        (column, right), (row, lower) = divmod(x, _FLAME_WIDTH), divmod(y, _FLAME_HEIGHT)
        above, below = (
            line[column % across] * (_FLAME_WIDTH - right) + line[(column + 1) % across] * right
            for line in (knots[row % down], knots[(row + 1) % down])
        )
        return (above * (_FLAME_HEIGHT - lower) + below * lower) // (_FLAME_WIDTH * _FLAME_HEIGHT)

    def flames(frame: int, row: int) -> bytes:
        def heat(x: int, y: int) -> int:
            height = (row + 1) * HEIGHT - y
            moved = frame * _FIRE_RISE - height
            return (3 * noise(x, moved) + noise(2 * x, 2 * moved)) * 2 // 5 - 2 * height + 90

        return _strip(film.FIRE_COLUMNS, film.FIRE_STRIP_COLUMNS, heat)

    frames, rows = range(film.FIRE_FRAMES), range(film.FIRE_HEIGHTS)
    return b"".join(flames(frame, row) for frame in frames for row in rows)


def _strip(width: int, whole: int, level: Callable[[int, int], int]) -> bytes:
    data = bytes(
        255 * (level(x % width, y) > _BAYER[y % 4][x % 4] * 16 + 8)
        for y in range(HEIGHT)
        for x in range(whole)
    )
    return columns(Image.frombytes("L", (whole, HEIGHT), data).convert("1"))


def _below(chance: Random, limit: int) -> int:
    return int(chance.random() * limit)  # The one method whose sequence Python promises to keep.
