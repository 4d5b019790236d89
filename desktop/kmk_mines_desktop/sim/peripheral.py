from typing import Self

from kmk_mines_desktop.sim.chip import Pin, running


class Peripheral:
    """A piece of the running chip that holds pins until it is deinitialised."""

    def __init__(self, *pins: Pin | None) -> None:
        self._chip = running()
        self._pins = self._chip.claim(*pins)

    @property
    def holds_pins(self) -> bool:
        return bool(self._pins)

    def deinit(self) -> None:
        self._chip.release(self._pins)
        self._pins = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.deinit()
