"""The keyboard's rotary encoders, which turn at their pins as a real one does."""

from collections.abc import Iterable
from typing import Any, Protocol

from kmk_mines_desktop.sim.half import Half


class Knob(Protocol):
    steps_a_click: int

    def step(self, is_forward: bool) -> None:
        """KMK must run a pass before the next step."""


class _PolledKnob:
    """Of KMK's EncoderHandler, which reads the two pins itself."""

    def __init__(self, half: Half, encoder: Any) -> None:
        self.steps_a_click: int = encoder.divisor
        self._levels = half.chip.levels
        self._pins = encoder.pin_a.io.pin_name, encoder.pin_b.io.pin_name

    def step(self, is_forward: bool) -> None:
        """One pin changes at a time. Going forward, the first one leads."""
        first, second = (self._levels.get(pin, True) for pin in self._pins)
        pin = self._pins[(first == second) != is_forward]
        self._levels[pin] = not self._levels.get(pin, True)


class _CountedKnob:
    """Of KMK's RotaryioEncoder scanner, for which the firmware counts the clicks."""

    steps_a_click = 1

    def __init__(self, counter: Any) -> None:
        self._counter = counter

    def step(self, is_forward: bool) -> None:
        self._counter.position += 1 if is_forward else -1


def find_knobs(halves: Iterable[Half]) -> list[Knob]:
    """Of the chips as they now run: a restart makes new ones."""
    knobs: list[Knob] = []
    for half in halves:
        for module in half.keyboard.modules:
            encoders = getattr(module, "encoders", None) or ()
            knobs += [_PolledKnob(half, one) for one in encoders if hasattr(one, "pin_a")]
        counters = [getattr(scanner, "encoder", None) for scanner in half.keyboard.matrix]
        knobs += [_CountedKnob(counter) for counter in counters if hasattr(counter, "position")]
    return knobs
