from kmk_mines_desktop.sim.chip import Pin
from kmk_mines_desktop.sim.peripheral import Peripheral


class IncrementalEncoder(Peripheral):
    def __init__(self, pin_a: Pin, pin_b: Pin, divisor: int = 4) -> None:
        super().__init__(pin_a, pin_b)
        self.divisor = divisor
        self.position = 0
