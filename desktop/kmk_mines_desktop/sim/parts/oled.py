"""A status OLED: an SSD1306 behind I2C, where a control byte says what follows."""

from kmk_mines_desktop.sim.parts.ssd1306 import Ssd1306

ADDRESS = 0x3C
_ONE_BYTE_ONLY = 0x80
_PIXELS = 0x40


class Oled(Ssd1306):
    def __init__(self, height: int = 32) -> None:
        super().__init__(128)
        self.height = height
        self.in_use = False

    def take_i2c(self, data: bytes) -> None:
        while data:
            self.in_use = True
            end = 2 if data[0] & _ONE_BYTE_ONLY else len(data)
            (self.write_pixels if data[0] & _PIXELS else self.write_commands)(data[1:end])
            data = data[end:]
