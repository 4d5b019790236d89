from kmk_mines_desktop.sim.chip import Pin
from kmk_mines_desktop.sim.peripheral import Peripheral


class AnalogIn(Peripheral):
    """Half way, as a joystick or a slider at rest."""

    value = 32_768
    reference_voltage = 3.3

    def __init__(self, pin: Pin) -> None:
        super().__init__(pin)
