from kmk_mines_desktop.sim.chip import Pin
from kmk_mines_desktop.sim.peripheral import Peripheral


class PWMOut(Peripheral):
    def __init__(
        self, pin: Pin, *, duty_cycle: int = 0, frequency: int = 500, **options: object
    ) -> None:
        super().__init__(pin)
        self.duty_cycle = duty_cycle
        self.frequency = frequency
