"""Eden and IDDQD: after the fade, each keycap shows a window on a prepared strip of pixels.

Strips are stored column by column, so any window is one read. Each goes on past its end with
its first columns again.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.shared.files import open_data
from kmk_mines.shared.idle import FADE_MS, positions
from kmk_mines.shared.sheet import COLUMN_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.outputs.keycaps.keycaps import Keycaps

KEY_PITCH = const(96)  # From one display to the next, in pixels.
SKY_COLUMNS = const(1920)
FIRE_COLUMNS = const(144)
FIRE_HEIGHTS = const(4)
FIRE_FRAMES = const(8)
WINDOW_COLUMNS = const(72)
FIRE_STRIP_COLUMNS = const(168)  # Up to the end of the last window that a key can show.

_FRAME_MS = const(125)
_LEVEL = const(5)
_KEYS_A_PASS = const(4)
_SKY_SPEEDS = (9, 14, 6, 11, 16, 8)  # Pixels a frame, by row.
_SKY_ROW_SHIFT = const(701)


class Film:
    def __init__(self, keycaps: Keycaps, fire: bool) -> None:
        grid = keycaps.grid
        self._keycaps = keycaps
        self._xs, self._ys = positions(grid, keycaps.slots)
        self._bottom = grid.rows
        self._file = open_data("fire.strip" if fire else "sky.strip")
        self._column = self._fire_column if fire else self._sky_column
        self._frame = 0
        self._next = len(keycaps.slots)
        self._lit = False

    def step(self, ms: int) -> bool:
        keycaps = self._keycaps
        if self._next < len(keycaps.slots):
            self._draw_some()
        elif ms // _FRAME_MS != self._frame:
            self._frame = ms // _FRAME_MS
            if ms < FADE_MS:
                self._light(keycaps.level * (FADE_MS - ms) // FADE_MS)
            else:
                self._next = 0
        else:
            return False
        return True

    def _draw_some(self) -> None:
        keycaps, first = self._keycaps, self._next
        self._next = min(first + _KEYS_A_PASS, len(keycaps.slots))
        for index in range(first, self._next):
            self._file.seek(self._column(self._xs[index], self._ys[index]) * COLUMN_BYTES)
            self._file.readinto(keycaps.pixels)
            keycaps.overdraw(index)
        if not self._lit and self._next == len(keycaps.slots):
            self._lit = True
            self._light(min(_LEVEL, keycaps.level))

    def _light(self, level: int) -> None:
        self._keycaps.bus.select_all()
        self._keycaps.bus.light(level)

    def _sky_column(self, x: int, y: int) -> int:
        return (x * KEY_PITCH + y * _SKY_ROW_SHIFT - self._frame * _SKY_SPEEDS[y]) % SKY_COLUMNS

    def _fire_column(self, x: int, y: int) -> int:
        height = min((self._bottom - y) * FIRE_HEIGHTS // (self._bottom + 1), FIRE_HEIGHTS - 1)
        strip = (self._frame + x * x) % FIRE_FRAMES * FIRE_HEIGHTS + height
        return strip * FIRE_STRIP_COLUMNS + x * KEY_PITCH % FIRE_COLUMNS
