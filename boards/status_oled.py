"""An optional SSD1306 on I2C, for a keymap without KMK's Display extension."""

from __future__ import annotations

import busio
import displayio
from microcontroller import pin  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay
    from microcontroller import Pin

_ADDRESS = 0x3C
_HERTZ = 400_000


def corne_oled() -> BusDisplay | None:
    return open_oled(pin.GPIO23, pin.GPIO22, width=32, height=128, rotation=90)


def split72_oled() -> BusDisplay | None:
    """For `Mines(oled=split72_oled)`. It repeats the keycaps, so by default its RAM is saved."""
    return open_oled(pin.GPIO1, pin.GPIO0, width=128, height=64)


def open_oled(scl: Pin, sda: Pin, width: int, height: int, rotation: int = 0) -> BusDisplay | None:
    """The display, asleep; or None if none is fitted."""
    displayio.release_displays()  # A display outlives a reload, and keeps its pins.
    try:
        i2c = busio.I2C(scl, sda, frequency=_HERTZ)
    except RuntimeError:  # The pull-up resistors are on the module.
        return None
    from i2cdisplaybus import I2CDisplayBus

    try:
        bus = I2CDisplayBus(i2c, device_address=_ADDRESS)
    except ValueError:
        i2c.deinit()
        return None
    from adafruit_displayio_ssd1306 import SSD1306

    display = SSD1306(bus, width=width, height=height, rotation=rotation, auto_refresh=False)
    display.root_group = displayio.Group()
    display.sleep()
    return display
