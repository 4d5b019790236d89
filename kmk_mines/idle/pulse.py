"""Pulse: the legends fade, then each breathes, out of step with its neighbours.

Only contrast changes. Each display is off for over half of the time, which spares the OLEDs.
"""

from __future__ import annotations

from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.outputs.keycaps import Keycaps

_STEP_MS = 300
_FADE_STEPS = 10
_BLINK = b"\1\3\4\5\4\3\1"
_SWELL = b"\1\2\3\4\5\6\7\7\7\6\5\4\3\2\1"
_CYCLE = _BLINK + bytes(10) + _SWELL + bytes(18)
_PHASE_PER_SLOT = 19  # Far from a whole cycle along a row, and down a column of 12 or 14.


class Pulse:
    def __init__(self, keycaps: Keycaps, now: int) -> None:
        self._keycaps = keycaps
        self._began = now
        self._step = 0
        self._levels = bytearray(bytes((keycaps.level,)) * len(keycaps.slots))

    def step(self, now: int, room: int) -> int:
        step = elapsed(now, self._began) // _STEP_MS
        if step == self._step:
            return room
        self._step = step
        keycaps, levels = self._keycaps, self._levels
        fading = keycaps.level * (_FADE_STEPS - step) // _FADE_STEPS
        changes: dict[int, list[int]] = {}
        for index, slot in enumerate(keycaps.slots):
            level = _CYCLE[(step + slot * _PHASE_PER_SLOT) % len(_CYCLE)]
            if fading > level:
                level = fading
            if level != levels[index]:
                levels[index] = level
                changes.setdefault(level, []).append(keycaps.outputs[index])
        for level, outputs in changes.items():
            for output in outputs:
                keycaps.bus.pick(output)
            keycaps.bus.select()
            keycaps.bus.light(min(level, keycaps.level))
        return 0
