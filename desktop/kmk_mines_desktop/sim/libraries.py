"""Adafruit's desktop builds of displayio and its drivers, made to run inside one half."""

import threading
from types import ModuleType, SimpleNamespace
from typing import Any

from kmk_mines_desktop.sim.blame import removed

NAMES = {
    *("adafruit_bitmap_font", "adafruit_display_text", "adafruit_displayio_ssd1306"),
    *(
        "adafruit_bus_device",
        "adafruit_display_shapes",
        "adafruit_pixelbuf",
        "adafruit_ticks",
        "neopixel",
    ),
    *("bitmaptools", "busdisplay", "displayio", "fontio", "fourwire", "i2cdisplaybus"),
    *("adafruit_bus_device", "paralleldisplaybus", "terminalio", "vectorio"),
}

BUILT_IN_FONT = "ter-u12n.bdf"
FROM_CIRCUITPYTHON_9 = {"busdisplay", "fourwire", "i2cdisplaybus", "paralleldisplaybus"}
# Until version 10, displayio has these under their older names.
_MOVED = {
    "I2CDisplay": ("i2cdisplaybus", "I2CDisplayBus"),
    "Display": ("busdisplay", "BusDisplay"),
    "FourWire": ("fourwire", "FourWire"),
}


class _TypeNames(ModuleType):
    """The real package would load Blinka's own `board`, which looks for hardware."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return object


class _NoThreads(ModuleType):
    """displayio refreshes from a thread. Here `refresh_displays` does, on the virtual clock."""

    Event = object
    RLock = staticmethod(threading.RLock)

    def Thread(self, **options: object) -> SimpleNamespace:
        return SimpleNamespace(is_alive=lambda: True)


REPLACED = {"circuitpython_typing": _TypeNames("types"), "threading": _NoThreads("threading")}


def adjust(module: ModuleType, major: int) -> None:
    if module.__name__ == "i2cdisplaybus":
        module.I2CDisplayBus.send = _send_command
        module.I2CDisplayBus.__init__ = _probing(module.I2CDisplayBus.__init__)
    elif module.__name__ == "busdisplay":
        module.BusDisplay.show = lambda display, group: _show(display, group, major)
    elif module.__name__ == "displayio":
        load = vars(module)["__builtins__"]["__import__"]

        def moved(name: str) -> Any:
            if name not in _MOVED or major > 9:
                raise removed("displayio", name, major) if name in _MOVED else AttributeError(name)
            return getattr(load(_MOVED[name][0]), _MOVED[name][1])

        vars(module)["__getattr__"] = moved


def _show(display: Any, group: object, major: int) -> None:
    if major > 8:
        raise removed("Display", "show", major)
    display.root_group = group


def refresh_displays(modules: dict[str, ModuleType]) -> None:
    for display in getattr(modules.get("displayio"), "displays", ()):
        display._background()


def _send_command(bus: Any, command: int, data: bytes) -> None:
    """Blinka's own reads past the end of a command's arguments."""
    bus._begin_transaction()
    bus._i2c.writeto(bus._dev_addr, b"\0" + bytes([command, *data]))
    bus._end_transaction()


def _probing(construct: Any) -> Any:
    def probe_first(bus: Any, i2c: Any, *, device_address: int, **options: Any) -> None:
        if not i2c.probe(device_address):
            raise ValueError(f"Unable to find I2C Display at {device_address:x}")
        construct(bus, i2c, device_address=device_address, **options)

    return probe_first
