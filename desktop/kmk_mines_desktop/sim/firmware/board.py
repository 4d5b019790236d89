"""Every upper-case name is a pin, so that a keymap for any controller boots."""

from kmk_mines_desktop.sim.chip import Pin
from kmk_mines_desktop.sim.firmware import busio

board_id = "raspberry_pi_pico"
pins = tuple(Pin(f"P{number}") for number in range(40))  # Of a Pro Micro, in some builds.


def I2C() -> busio.I2C:
    return busio.I2C(Pin("SCL"), Pin("SDA"))


def __dir__() -> list[str]:
    return [f"GP{number}" for number in range(30)]


def __getattr__(name: str) -> Pin:
    if not name.isupper():
        raise AttributeError(f"'module' object has no attribute '{name}'")
    return Pin(name)
