"""Borrows this half's LED chain, and gives it back exactly as it was."""

from __future__ import annotations

from kmk_mines.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.half import Half
    from kmk_mines.protocols import Output

_DEFAULT_LIMIT = 0.4  # Of full brightness: 36 LEDs then stay within what USB supplies.


class LedLoan:
    def __init__(self, half: Half, count: int) -> None:
        """`count` is the chain's length, where nothing else tells."""
        source, keyboard = half.parts["chain"], half.gate.keyboard
        self.limit = 255  # Of a colour's parts. A strip's own brightness applies on top.
        self.taken = False
        self._gate = half.gate
        self._extension: Any = None
        self._saved: list[tuple[Any, bool]] = []
        if hasattr(source, "val_limit"):
            self._extension, self.strips, self.limit = source, source.pixels, source.val_limit
        elif hasattr(source, "keyPos"):
            self._extension, self.strips = source, (source.neopixel,)
        elif hasattr(source, "show"):
            self.strips = (source,)
        else:
            from neopixel import NeoPixel

            limit = getattr(keyboard, "brightness_limit", _DEFAULT_LIMIT)
            self.strips = (NeoPixel(source, count, brightness=limit, auto_write=False),)

    @property
    def switched_off(self) -> bool:
        return bool(self._extension and not self.taken and not self._extension.enable)

    def find(self, led: int) -> tuple[Any, int]:
        for strip in self.strips:
            if led < len(strip):
                return strip, led
            led -= len(strip)
        raise ValueError("the LED order goes beyond the end of the chain")

    def take(self, until_a_key: bool) -> None:
        """A waking key may be RGB_TOG, so while idle the loan ends before KMK sees that key."""
        self._gate.before_key = self.give_back if until_a_key else None
        if not self.taken:
            self._saved = [(strip[:], strip.auto_write) for strip in self.strips]
            self.taken = True
            if self._extension:
                # This is a method until the first RGB_TOG, so it goes back as it came.
                self._enable, self._extension.enable = self._extension.enable, False
        for strip in self.strips:
            strip.auto_write = False
            strip.fill(0)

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
                strip[:] = colours
                strip.auto_write = auto_write
            self.show()


def open_output(half: Half) -> Output | None:
    order = half.parts["leds"]
    known = [slot for slot in half.place.own_slots if slot < len(order)]
    slots = bytes([slot for slot in known if isinstance(order[slot], int) and order[slot] >= 0])
    leds = [order[slot] for slot in slots]
    if half.settings["find_leds"] == "yes" and half.place.has_usb:
        return None
    loan = LedLoan(half, max(leds) + 1)
    # Where there are keycap displays, the idle style is theirs.
    layout = None if half.parts.get("keycaps") else half.layout
    output: Output = load("outputs.leds").Leds(loan, slots, leds, layout)
    return output
