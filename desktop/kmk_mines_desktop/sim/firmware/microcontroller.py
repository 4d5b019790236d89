from enum import Enum
from types import SimpleNamespace

from kmk_mines_desktop.sim.chip import Pin as Pin
from kmk_mines_desktop.sim.chip import Restart, running

RunMode = Enum("RunMode", "NORMAL SAFE_MODE UF2 BOOTLOADER")


class _Pins:
    def __getattr__(self, name: str) -> Pin:
        if not name.isupper():
            raise AttributeError(name)
        return Pin(name.replace("GPIO", "GP"))


pin = _Pins()
cpu = SimpleNamespace(frequency=125_000_000, temperature=27.0, voltage=None, uid=bytes(8))


def delay_us(microseconds: int) -> None:
    running().ahead_us += microseconds


def reset() -> None:
    raise Restart


def on_next_reset(run_mode: RunMode) -> None:
    """The simulator has no bootloader, so every reset starts the keymap again."""


def __getattr__(name: str) -> bytearray:
    if name == "nvm":
        return running().nvm
    raise AttributeError(f"'module' object has no attribute '{name}'")
