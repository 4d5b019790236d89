"""A chain of WS2812 LEDs, on a pin that the keymap leaves to us."""

from __future__ import annotations

from adafruit_pixelbuf import PixelBuf
from digitalio import DigitalInOut
from neopixel_write import neopixel_write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


class Pixels(PixelBuf):
    def __init__(self, pin: Pin, count: int, brightness: float) -> None:
        super().__init__(count, byteorder="GRB", brightness=brightness, auto_write=False)
        self.pin = DigitalInOut(pin)
        self.pin.switch_to_output()

    def _transmit(self, buffer: bytes) -> None:
        neopixel_write(self.pin, buffer)
