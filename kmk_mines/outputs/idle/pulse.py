"""Pulse: the legends fade, then each breathes, out of step with its neighbours.

Only contrast changes, and each display is off for over half of the time, which spares the
OLEDs. Jitter also moves a legend now and then, while it is dark.
"""

from __future__ import annotations

from kmk_mines.shared.idle import BREATH, FADE_MS, PHASE_PER_SLOT, STEP_MS, scatter
from kmk_mines.shared.sheet import COLUMN_BYTES, PICTURE_BYTES, SLACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.outputs.keycaps.keycaps import Keycaps

_MOVE_AT = (len(BREATH) - 9, 11)  # Steps of a breath at which a display is dark.


class Pulse:
    def __init__(self, keycaps: Keycaps, jitter: bool) -> None:
        self._keycaps = keycaps
        self._jitter = jitter
        self._step = 0
        self._levels = bytearray(bytes((keycaps.level,)) * len(keycaps.slots))
        self._changes: dict[int, list[int]] = {}  # The displays that are due each level.
        self._movers: list[int] = []

    def step(self, ms: int) -> bool:
        keycaps = self._keycaps
        if self._changes:
            level, outputs = self._changes.popitem()
            for output in outputs:
                keycaps.bus.pick(output)
            keycaps.bus.select()
            keycaps.bus.light(min(level, keycaps.level))
        elif self._movers:
            self._move(self._movers.pop())
        elif ms // STEP_MS != self._step:
            self._step = ms // STEP_MS
            self._plan(keycaps.level * (FADE_MS - min(ms, FADE_MS)) // FADE_MS)
        else:
            return False
        return True

    def _plan(self, fading: int) -> None:
        keycaps = self._keycaps
        levels = self._levels
        step = self._step
        slots, steps = keycaps.slots, len(BREATH)
        for index in range(len(slots)):
            phase = (step + slots[index] * PHASE_PER_SLOT) % steps
            level = fading if fading > BREATH[phase] else BREATH[phase]
            if level != levels[index]:
                levels[index] = level
                self._changes.setdefault(level, []).append(keycaps.outputs[index])
            elif self._jitter and not level and phase in _MOVE_AT:
                self._movers.append(index)

    def _move(self, index: int) -> None:
        keycaps = self._keycaps
        sheet, face = keycaps.legends, keycaps.wanted[index]
        record = sheet.record(face)
        columns, pages = record[SLACK], record[SLACK + 1]
        right = scatter(self._step, index) % (2 * columns + 1) - columns
        down = scatter(index, self._step) % (2 * pages + 1) - pages
        shift = right * COLUMN_BYTES + down  # In bytes: the margins are blank, so nothing wraps.
        keycaps.pixels[:] = bytes(PICTURE_BYTES)
        sheet.seek(face, max(0, -shift))
        sheet.file.readinto(keycaps.pixels[max(0, shift) : PICTURE_BYTES + min(0, shift)])
        keycaps.overdraw(index)
