"""Each layer's legends, read again when the keymap has changed its own keys."""

from __future__ import annotations

from micropython import const

from kmk_mines.outputs.keycaps.key_faces import faces_by_layer
from kmk_mines.shared.header import CONTENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.protocols import Keyboard
    from kmk_mines.shared.sheet import Sheet
    from kmk_mines.stage.frame import Frame

_SUM_MASK = const(0xFFFFFF)  # Which keeps every step a small integer.


class LegendTables:
    def __init__(self, keyboard: Keyboard, slots: bytes, sheet: Sheet) -> None:
        self.tables: list[bytes] = []
        self._keyboard = keyboard
        self._slots = slots
        self._sheet = sheet
        self._sums: list[int] = []
        self._reading: Iterator[None] | None = self._read()

    def check(self, frame: Frame) -> None:
        """The topmost layer and the base, which is enough work for a pass."""
        for layer in (frame.header[CONTENT], 0) if frame.header[CONTENT] else (0,):
            if layer < len(self._sums) and self._sums[layer] != self._sum(layer):
                self._reading = self._reading or self._read()

    def step(self, frame: Frame) -> bool:
        """Return whether it has worked."""
        if not self._reading:
            return False
        for _ in self._reading:
            return True
        self._reading = None
        frame.touch()
        return True

    def _read(self) -> Iterator[None]:
        self.tables = yield from faces_by_layer(self._keyboard, self._slots, self._sheet)
        self._sums = [self._sum(layer) for layer in range(len(self.tables))]

    def _sum(self, layer: int) -> int:
        keymap, total = self._keyboard.keymap, 0
        keys = keymap[layer] if layer < len(keymap) else ()
        for slot in self._slots:
            if slot < len(keys):
                total = (total * 31 ^ id(keys[slot])) & _SUM_MASK
        return total
