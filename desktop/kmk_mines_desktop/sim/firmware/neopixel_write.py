from kmk_mines_desktop.sim.chip import running
from kmk_mines_desktop.sim.firmware.digitalio import DigitalInOut


def neopixel_write(pin: DigitalInOut, buffer: bytes) -> None:
    """LEDs beyond the end of the data keep their colours."""
    chains = running().led_chains
    chains[pin.pin_name] = bytes(buffer) + chains.get(pin.pin_name, b"")[len(buffer) :]
