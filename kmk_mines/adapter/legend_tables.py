"""Each layer's legends, read again when the keymap has changed its own keys."""

from __future__ import annotations

from micropython import const

from kmk_mines.core.frame import CONTENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.core.frame import Frame
    from kmk_mines.protocols import Keyboard, Late

_SUM_MASK = const(0xFFFFFF)  # Which keeps every step a small integer.


class LegendTables:
    def __init__(self, keyboard: Keyboard, slots: bytes, reading: Late[list[bytes]]) -> None:
        self.tables: list[bytes] = []
        self._keyboard = keyboard
        self._slots = slots
        self._reading = reading
        self._sums: list[int] = []
        self._is_stale = True  # The first reading waits until the boot's code has made room.

    def check(self, frame: Frame) -> None:
        """The topmost layer and the base, which is enough work for a pass."""
        for layer in (frame.header[CONTENT], 0) if frame.header[CONTENT] else (0,):
            if layer < len(self._sums) and self._sums[layer] != self._sum(layer):
                self._is_stale = True

    def step(self, frame: Frame) -> bool:
        """Return whether it has worked."""
        if not self._is_stale:
            return False
        if not self._reading.step():
            self._is_stale = False
            self.tables = self._reading.get()
            self._reading.drop()
            self._sums = [self._sum(layer) for layer in range(len(self.tables))]
            frame.touch()
        return True

    def _sum(self, layer: int) -> int:
        keymap, total = self._keyboard.keymap, 0
        keys = keymap[layer] if layer < len(keymap) else ()
        for slot in self._slots:
            if slot < len(keys):
                total = (total * 31 ^ id(keys[slot])) & _SUM_MASK
        return total
