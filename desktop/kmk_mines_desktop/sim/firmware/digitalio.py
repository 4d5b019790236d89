from enum import Enum

from kmk_mines_desktop.sim.chip import Pin
from kmk_mines_desktop.sim.peripheral import Peripheral

Direction = Enum("Direction", "INPUT OUTPUT")
Pull = Enum("Pull", "UP DOWN")
DriveMode = Enum("DriveMode", "PUSH_PULL OPEN_DRAIN")


class DigitalInOut(Peripheral):
    def __init__(self, pin: Pin) -> None:
        super().__init__(pin)
        self.pin_name = pin.name
        self.switch_to_input()

    def switch_to_input(self, pull: Pull | None = None) -> None:
        self.direction = Direction.INPUT
        self.pull = pull

    def switch_to_output(self, value: bool = False, drive_mode: DriveMode | None = None) -> None:
        self.direction = Direction.OUTPUT
        self.value = value

    @property
    def value(self) -> bool:
        at_rest = self.pull is Pull.UP
        if self.pin_name not in self._chip.pins_read:
            self._chip.pins_read.append(self.pin_name)
        return self._chip.levels.get(self.pin_name, at_rest != self._chip.has_a_key_held)

    @value.setter
    def value(self, level: bool) -> None:
        if self.direction is Direction.INPUT:
            raise AttributeError("Cannot set value when direction is input.")
        self._chip.set_level(self.pin_name, bool(level))
