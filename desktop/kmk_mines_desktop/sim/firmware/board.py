"""Every upper-case name is a pin, so that a keymap for any controller boots."""

import re
from typing import Any

from kmk_mines_desktop.circuitpy.versions import BOOT_LOG
from kmk_mines_desktop.sim.blame import as_on_a_chip
from kmk_mines_desktop.sim.chip import Pin, running
from kmk_mines_desktop.sim.firmware import busio

pins = tuple(Pin(f"P{number}") for number in range(40))  # Of a Pro Micro, in some builds.

# What `dir` lists, by which POG checks a pin: the names that common controllers have.
_NAMES = (
    *(f"{prefix}{number}" for prefix in ("GP", "D", "A", "IO", "GPIO") for number in range(49)),
    *(f"GP{number:02}" for number in range(10)),
    *(f"P{port}_{number:02}" for port in range(2) for number in range(32)),
    *(f"GP{26 + number}_A{number}" for number in range(4)),
    *("SDA", "SCL", "SCK", "CLK", "MOSI", "MISO", "TX", "RX", "BUTTON", "VBUS_SENSE", "VCC_OFF"),
    *("LED", "LED_RED", "LED_GREEN", "LED_BLUE", "NEOPIXEL", "NEOPIXEL_POWER", "RGB"),
)


def I2C() -> busio.I2C:
    return _the_one(busio.I2C, "SCL", "SDA")


STEMMA_I2C = I2C


def SPI() -> busio.SPI:
    return _the_one(busio.SPI, "SCK", "MOSI", "MISO")


def _the_one(kind: Any, *names: str) -> Any:
    buses = running().board_buses
    if kind not in buses or not buses[kind].holds_pins:
        buses[kind] = kind(*map(Pin, names))
    return buses[kind]


def __dir__() -> list[str]:
    named = re.findall(rb"board\.([A-Z][A-Z0-9_]*)", running().drive.read("/pog.json"))
    return sorted({*_NAMES, *(name.decode() for name in named)})


def __getattr__(name: str) -> Pin | str:
    if name == "board_id":
        found = re.search(rb"Board ID:(\w+)", running().drive.read(BOOT_LOG))
        return found[1].decode() if found else "raspberry_pi_pico"
    if not name.isupper():
        raise as_on_a_chip(AttributeError(f"'module' object has no attribute '{name}'"))
    return Pin(name)
