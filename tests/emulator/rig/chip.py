"""One emulated RP2040: how it is built, what can be done to it, and what it has done."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from .drive import drive_image
from .emulator import RigError
from .reports import Report, Reports

GPIO_COUNT = 30
NVM_BYTES = 4096

# Window titles, cursor movements and carriage returns. The end of the text may cut one short.
TERMINAL_CODES = re.compile(rb"\x1b\][^\x1b]*(?:\x1b\\?|\Z)|\x1b\[[0-9;?]*[A-Za-z]?|\x1b\Z|\r")

PinListener = Callable[[float, int, int], object]
SpiListener = Callable[[float, bytes], object]
I2cListener = Callable[[float, int, bytes], object]


@dataclass(frozen=True)
class ChipSpec:
    files: Mapping[str, bytes]  # keyed by drive path, such as "lib/kmk_mines/module.py"
    label: str
    usb: bool  # also the level of GP24. Without USB there is no console
    watch_pins: Sequence[int] = ()
    i2c_addresses: Sequence[int] = ()
    i2c_pins: tuple[int, int] = (0, 1)  # SDA and SCL; pulled up if there is any address
    diodes: Literal["ROW2COL", "COL2ROW"] | None = None  # None suits a scan in either direction
    nvm: bytes = b""  # the start of `microcontroller.nvm`; the rest is erased

    def __post_init__(self) -> None:
        _check_pins(*self.watch_pins, *self.i2c_pins)
        if len(self.nvm) > NVM_BYTES:
            raise ValueError(f"nvm holds {NVM_BYTES} bytes, not {len(self.nvm)}")

    def to_json(self) -> dict[str, object]:
        return {
            "drive": drive_image(self.files, self.label).hex(),
            "usb": self.usb,
            "watchPins": sorted(set(self.watch_pins)),
            "i2cAddresses": list(self.i2c_addresses),
            "i2cPins": self.i2c_pins,
            "diodes": self.diodes,
            "nvm": self.nvm.hex(),
        }


class FlashOperation(NamedTuple):
    ms: float  # when it began
    kind: Literal["erase", "program"]
    offset: int
    length: int


class Chip:
    """Made by `Rig`. Listeners are called from `Rig.run`, in time order across both chips."""

    def __init__(self, spec: ChipSpec, request: Callable[..., Any]) -> None:
        self.spec = spec
        self.reports = Reports()
        self.flash_operations: list[FlashOperation] = []
        self._request = request
        self.serial = bytearray()  # All that the console has sent.
        self.serial_times: list[tuple[float, int]] = []  # When it had sent how many bytes.
        self._pin_listeners: list[PinListener] = []
        self._spi_listeners: list[SpiListener] = []
        self._i2c_listeners: list[I2cListener] = []

    @property
    def console(self) -> str:
        """The text so far, without terminal codes."""
        return TERMINAL_CODES.sub(b"", self.serial).decode(errors="ignore")

    @property
    def nvm(self) -> bytes:
        """All of `microcontroller.nvm`. Give it to a new `ChipSpec` to model a restart."""
        return bytes.fromhex(self._request("nvm"))

    def switch(self, row_pin: int, column_pin: int, closed: bool) -> None:
        _check_pins(row_pin, column_pin)
        self._request("switch", row=row_pin, column=column_pin, closed=closed)

    def drive(self, gpio: int, level: int | None) -> None:
        """Holds an input at a level from outside, as an encoder does. None lets go."""
        _check_pins(gpio)
        self._request("drive", pin=gpio, level=None if level is None else int(bool(level)))

    def type(self, text: str) -> None:
        self._check_usb()
        self._request("type", data=text.encode().hex())

    def set_terminal(self, open: bool, answers: bool = True) -> None:
        """Opens or closes the serial port (DTR). It starts open; while closed, output is lost.

        A terminal `answers` the status query, and a program that only holds the port does not.
        """
        self._check_usb()
        self._request("terminal", open=open, answers=answers)

    def on_pin(self, callback: PinListener) -> None:
        """Calls `callback(ms, gpio, level)` at each edge of a watched pin. All pins start low."""
        self._pin_listeners.append(callback)

    def on_spi(self, callback: SpiListener) -> None:
        """Calls `callback(ms, data)` with bytes sent in a row, never across a watched edge."""
        self._spi_listeners.append(callback)

    def on_i2c(self, callback: I2cListener) -> None:
        """Calls `callback(ms, address, data)` at the end of each acknowledged write."""
        self._i2c_listeners.append(callback)

    def handle(self, ms: float, kind: str, *details: Any) -> None:
        """Takes one event from the emulator. See `js/log.js`."""
        if kind == "pin":
            for on_pin in self._pin_listeners:
                on_pin(ms, *details)
        elif kind == "spi":
            for on_spi in self._spi_listeners:
                on_spi(ms, bytes.fromhex(details[0]))
        elif kind == "i2c":
            for on_i2c in self._i2c_listeners:
                on_i2c(ms, details[0], bytes.fromhex(details[1]))
        elif kind == "console":
            self.serial += bytes.fromhex(details[0])
            self.serial_times.append((ms, len(self.serial)))
        elif kind == "report":
            self.reports.append(Report(ms, bytes.fromhex(details[0])))
        elif kind == "flash":
            self.flash_operations.append(FlashOperation(ms, *details))
        else:
            raise RigError(f"unknown event from the emulator: {kind}")

    def _check_usb(self) -> None:
        if not self.spec.usb:
            raise RigError("a chip without USB has no console")


def _check_pins(*pins: int) -> None:
    for pin in pins:
        if pin not in range(GPIO_COUNT):
            raise ValueError(f"a pin is a number from 0 to {GPIO_COUNT - 1}, not {pin!r}")
