"""One microcontroller, from power-on to the next restart: its time, its pins and its buses.

The fake firmware modules serve whichever chip is running, which `running()` names.
"""

from __future__ import annotations

import errno
import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from types import ModuleType
from typing import IO, TYPE_CHECKING, Any, ClassVar

from kmk_mines_desktop.sim.clock import Clock
from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.parts.usb import Host
from kmk_mines_desktop.sim.parts.wire import Wire
from kmk_mines_desktop.sim.settings_file import SettingsFile
from kmk_mines_desktop.sim.written_files import WrittenFiles

if TYPE_CHECKING:
    from kmk_mines_desktop.sim.firmware.keypad import KeyMatrix

TICKS_PERIOD = 1 << 29
_FIRST_WRAP_MS = 65_536
_READS_A_MILLISECOND = 200
_MOST_TURNS = 1_000_000  # Which would take a chip ten seconds or more.

Listener = Callable[[bytes], None]


class Restart(BaseException):
    """The code asked for a reload or a reset. It must pass through every `except Exception`."""


class Hang(BaseException):
    """A call that would never return on a chip."""


@dataclass(frozen=True)
class Pin:
    name: str

    def __repr__(self) -> str:
        return f"board.{self.name}"


@dataclass
class BootOptions:
    """What boot.py can change for the keymap."""

    autoreload: bool = True
    console: bool = True
    data_port: bool = False
    boot_device: int = 0
    shows_the_drive: bool = True
    may_write: bool = False  # To the drive.


@dataclass
class Chip:
    clock: Clock
    drive: Drive
    settings: SettingsFile
    label: str
    nvm: bytearray
    random: Random
    host: Host | None  # On the half with the USB cable.
    wire_out: Wire
    wire_in: Wire
    console: Listener
    options: BootOptions = field(default_factory=BootOptions)
    modules: dict[str, ModuleType] = field(default_factory=dict)
    path: list[str] = field(default_factory=lambda: ["", "/", ".frozen", "/lib"])
    board_buses: dict[type, Any] = field(default_factory=dict)
    levels: dict[str, bool] = field(default_factory=dict)
    pin_listeners: dict[str, Callable[[bool], None]] = field(default_factory=dict)
    spi_listeners: dict[str, Listener] = field(default_factory=dict)  # By clock pin.
    i2c_devices: dict[int, Listener] = field(default_factory=dict)  # By address.
    led_chains: dict[str, bytes] = field(default_factory=dict)  # By pin.
    matrices: list[KeyMatrix] = field(default_factory=list)
    state_machines: list[Any] = field(default_factory=list)
    has_a_key_held: bool = False  # Whichever one boot.py looks at, so every input is active.
    ahead_us: int = 0  # How long the code has been blocked beyond the shared clock.
    uptime_offset_ms: int = 0
    clock_reads: int = 0  # In this pass.
    loop_turns: int = 0  # In this pass too.
    pins_read: list[str] = field(default_factory=list)
    has_read_a_stranger: bool = False  # An I2C device that is not simulated.
    written: WrittenFiles = field(default_factory=WrittenFiles)
    _claimed: set[Pin] = field(default_factory=set)

    active: ClassVar[Chip]

    def __post_init__(self) -> None:
        self.uptime_offset_ms = -self.clock.ms

    @property
    def now_us(self) -> int:
        return self.clock.ms * 1000 + self.ahead_us

    @property
    def uptime_ms(self) -> int:
        return self.clock.ms + self.ahead_us // 1000 + self.uptime_offset_ms

    def ticks_ms(self) -> int:
        return (self.uptime_ms - _FIRST_WRAP_MS) % TICKS_PERIOD

    def read_ticks_ms(self) -> int:
        return (self.read_uptime_ms() - _FIRST_WRAP_MS) % TICKS_PERIOD

    def read_uptime_ms(self) -> int:
        """For the drive's code. It takes no time, but a loop that watches the clock must end."""
        self.clock_reads += 1
        if self.clock_reads % _READS_A_MILLISECOND == 0:
            self.ahead_us += 1000
        return self.uptime_ms

    def count_a_turn(self) -> None:
        self.loop_turns += 1
        if self.loop_turns > _MOST_TURNS:
            raise Hang("this loop never ends")

    def open(self, path: str, mode: str = "r", *more: object, **options: object) -> IO[Any]:
        name = posixpath.normpath("/" + path.lstrip("/")).lower()
        is_writing = bool(set(mode) & set("wax+"))
        if is_writing and not self.options.may_write:
            raise OSError(errno.EROFS, "Read-only filesystem")
        if is_writing or name in self.written.contents:
            return self.written.open(name, mode, self.drive.read(name))
        return self.drive.require(path).open(mode, encoding=None if "b" in mode else "utf-8")

    @property
    def has_terminal(self) -> bool:
        return bool(self.host and self.host.terminal_open and self.options.console)

    def block_until(self, time_us: int) -> None:
        self.ahead_us += max(0, time_us - self.now_us)

    def claim(self, *pins: Pin | None) -> list[Pin]:
        wanted = [pin for pin in dict.fromkeys(pins) if pin is not None]
        for pin in wanted:
            if not isinstance(pin, Pin):
                raise TypeError(f"pin must be of type Pin, not {type(pin).__name__}")
            if pin in self._claimed:
                raise ValueError(f"{pin.name} in use")
        self._claimed.update(wanted)
        return wanted

    def release(self, pins: list[Pin]) -> None:
        self._claimed.difference_update(pins)

    def set_level(self, pin: str, level: bool) -> None:
        if self.levels.get(pin) != level:
            self.levels[pin] = level
            if listener := self.pin_listeners.get(pin):
                listener(level)

    def print(self, *values: object, sep: str = " ", end: str = "\n", **ignored: object) -> None:
        if self.options.console:
            self.console((sep.join(map(str, values)) + end).encode(errors="replace"))


def running() -> Chip:
    return Chip.active
