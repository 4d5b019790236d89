from types import SimpleNamespace
from typing import Any, NoReturn

from kmk_mines_desktop.circuitpy.versions import BOOT_LOG, chip_in, dotted
from kmk_mines_desktop.sim.blame import gap
from kmk_mines_desktop.sim.chip import running

byteorder = "little"
maxsize = 2**31 - 1
version_info = (3, 4, 0)


def exit(status: object = 0) -> NoReturn:
    raise SystemExit(status)


def __getattr__(name: str) -> Any:
    chip = running()
    match name:
        case "platform":
            return chip_in(chip.drive.read(BOOT_LOG))
        case "modules":
            return chip.modules
        case "path":
            return chip.path
        case "implementation":
            return SimpleNamespace(name="circuitpython", version=(*chip.drive.version, ""))
        case "version":
            return f"3.4.0; CircuitPython {dotted(chip.drive.version)}"
        case "stdout" | "stderr":
            return SimpleNamespace(write=lambda text: chip.print(text, end=""))
    raise gap(AttributeError(f"the simulator has no sys.{name}"))
