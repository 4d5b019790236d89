"""Borrows this half's LEDs, and gives them back exactly as they were."""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.units import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from kmk_mines.resident.gate import Gate

_DEFAULT_LIMIT = 0.4  # Of full brightness, which keeps a half within what USB supplies.
_LONGEST_CHAIN = const(100)
_NO_LIMIT = const(255)


def borrow_leds(gate: Gate, chain: Any, count: int = 0) -> LedLoan:
    """`chain` is from `find_chain`, and `count` its length, where nothing else tells."""
    if hasattr(chain, "val_limit"):
        return LedLoan(gate, chain.pixels, chain, chain.val_limit, True)
    if hasattr(chain, "keyPos"):
        return LedLoan(gate, (chain.neopixel,), chain, _NO_LIMIT, True)
    if hasattr(chain, "show"):
        return LedLoan(gate, (chain,), None, _NO_LIMIT, True)
    keyboard = gate.keyboard
    if not hasattr(keyboard, "mines_strip"):  # A pin opens only once.
        count = count or getattr(keyboard, "num_pixels", _LONGEST_CHAIN)
        brightness = getattr(keyboard, "brightness_limit", _DEFAULT_LIMIT)
        keyboard.mines_strip = load("outputs.pixels").Pixels(chain, count, brightness)
    return LedLoan(gate, (keyboard.mines_strip,), None, _NO_LIMIT, False)


class LedLoan:
    """The strips make one chain. `limit` caps a colour's parts, before a strip's own brightness."""

    def __init__(
        self, gate: Gate, strips: Sequence[Any], extension: Any, limit: int, is_shared: bool
    ) -> None:
        self.count = sum([len(strip) for strip in strips])
        self.strips = strips
        self.limit = limit
        self.taken = self._is_unsent = False
        self._is_shared = is_shared  # Otherwise they are dark between loans.
        self._gate = gate
        self._extension = extension
        self._saved: list[tuple[Any, bool]] = []

    @property
    def switched_off(self) -> bool:
        return bool(self._extension and not self.taken and not self._extension.enable)

    def take(self, until_a_key: bool) -> None:
        """A waking key may be RGB_TOG, so while idle the loan ends before that key acts."""
        self._gate.before_key = self._restore if until_a_key else None
        if not self.taken:
            for strip in self.strips:
                self._saved.append((strip[:] if self._is_shared else None, strip.auto_write))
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
        self._restore()
        if self._is_unsent:
            self._is_unsent = False
            self.show()

    def _restore(self) -> None:
        """Without sending, which would keep a waking key waiting."""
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
            self._is_unsent = True
