"""The idle styles on key LEDs: breathing, twinkling, comets and fire."""

from __future__ import annotations

from micropython import const

from kmk_mines.shared.idle import BREATH, PHASE_PER_SLOT, STEP_MS, positions, scatter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.outputs.leds import Leds
    from kmk_mines.stage.grid import Grid

_FRAME_MS = const(100)
_KEYS_A_PASS = const(10)
_COMET_SPEEDS = (3, 5, 2, 4, 6, 3)  # Sixteenths of a key a frame, by row.
_COMET_PERIOD = const(24 * 16)
_COMET_LENGTH = const(64)


class Glow:
    def __init__(self, leds: Leds, grid: Grid, style: int) -> None:
        self._leds = leds
        self._xs, self._ys = positions(grid, leds.slots)
        self._bottom = grid.rows
        self._colour = (self._breathe, self._twinkle, self._comet, self._fire)[(style - 1) % 4]
        self._frame = -1
        self._next = len(leds.slots)

    def step(self, ms: int) -> bool:
        leds, first = self._leds, self._next
        if first == len(leds.slots):
            if ms // _FRAME_MS == self._frame:
                return False
            self._frame, first = ms // _FRAME_MS, 0
        self._next = min(first + _KEYS_A_PASS, len(leds.slots))
        for index in range(first, self._next):
            leds.set(index, self._colour(index))
        if self._next == len(leds.slots):
            leds.send()
        return True

    def _breathe(self, index: int) -> int:
        step, part = divmod(self._frame * _FRAME_MS, STEP_MS)
        step += self._leds.slots[index] * PHASE_PER_SLOT
        now, then = BREATH[step % len(BREATH)], BREATH[(step + 1) % len(BREATH)]
        return self._blue((now * (STEP_MS - part) + then * part) * 255 // (7 * STEP_MS))

    def _twinkle(self, index: int) -> int:
        slot = self._leds.slots[index]
        turn, age = divmod(self._frame + slot * 5, 8)
        return self._blue(255 - age * 36) if scatter(turn, slot) < 48 else 0

    def _comet(self, index: int) -> int:
        y = self._ys[index]
        behind = (self._frame * _COMET_SPEEDS[y] + y * 149 - self._xs[index] * 16) % _COMET_PERIOD
        return self._blue(255 - behind * 4) if behind < _COMET_LENGTH else 0

    def _fire(self, index: int) -> int:
        y = self._ys[index]
        flicker = scatter(self._frame + y, self._xs[index]) // 2
        heat = max(0, 255 * (y + 1) // (self._bottom + 1) - flicker)
        red = heat * self._leds.scale >> 8
        return red << 16 | (red * heat >> 9) << 8

    def _blue(self, level: int) -> int:
        blue = level * level * self._leds.scale >> 16  # The eye is not linear.
        return (blue >> 2) << 16 | (blue >> 1) << 8 | blue
