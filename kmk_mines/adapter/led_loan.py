"""Borrows this half's LEDs, and gives them back exactly as they were."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from kmk_mines.adapter.gate import Gate


class LedLoan:
    """The strips make one chain. `limit` caps a colour's parts, before a strip's own brightness."""

    def __init__(
        self, gate: Gate, strips: Sequence[Any], extension: Any = None, limit: int = 255
    ) -> None:
        self.strips = strips
        self.limit = limit
        self.taken = False
        self.shared = True  # Otherwise they are dark between loans, and there is nothing to save.
        self._gate = gate
        self._extension = extension
        self._saved: list[tuple[Any, bool]] = []

    @property
    def switched_off(self) -> bool:
        return bool(self._extension and not self.taken and not self._extension.enable)

    def take(self, until_a_key: bool) -> None:
        """A waking key may be RGB_TOG, so while idle the loan ends before KMK sees that key."""
        self._gate.before_key = self.give_back if until_a_key else None
        if not self.taken:
            for strip in self.strips:
                self._saved.append((strip[:] if self.shared else None, strip.auto_write))
            self.taken = True
            if self._extension:
                # This is a method until the first RGB_TOG, so it goes back as it came.
                self._enable, self._extension.enable = self._extension.enable, False
        for strip in self.strips:
            strip.auto_write = False
            strip.fill(0)

    def set(self, led: int, colour: int) -> None:
        for strip in self.strips:
            if led < len(strip):
                strip[led] = colour
                return
            led -= len(strip)

    def show(self) -> None:
        for strip in self.strips:
            strip.show()

    def give_back(self) -> None:
        self._gate.before_key = None
        if self.taken:
            self.taken = False
            if self._extension:
                self._extension.enable = self._enable
            for strip in self.strips:
                colours, auto_write = self._saved.pop(0)
                if colours:
                    strip[:] = colours
                else:
                    strip.fill(0)
                strip.auto_write = auto_write
            self.show()
