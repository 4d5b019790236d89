"""Imports for one half. KMK's state is global, so each half needs its own copy of every module.

Code on the drive finds only what CircuitPython has. Adafruit's libraries come from the drive
or else from this computer, and there they may also use the rest of desktop Python.
"""

import builtins
import importlib
import importlib.machinery
import importlib.util
import pkgutil
import posixpath
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import IO, Any

from kmk_mines_desktop.sim import firmware, libraries
from kmk_mines_desktop.sim.blame import gap
from kmk_mines_desktop.sim.chip import Chip
from kmk_mines_desktop.sim.kmk_source import HOW_TO_GET
from kmk_mines_desktop.sim.language import COUNT_A_TURN, compile_file, text_runner

_FIRMWARE = {module.name for module in pkgutil.iter_modules(firmware.__path__)}
_SAME_ON_DESKTOP = {
    *("__future__", "array", "binascii", "zlib", "collections"),
    *("errno", "json", "math", "re", "struct"),
}
_DESKTOP_ONLY_TO_LIBRARIES = {"io", "os", "sys"}
# Built into some chips, and not simulated. Adafruit's libraries can be built in too.
_NOT_SIMULATED = re.compile(
    r"_bleio|_pixelmap|adafruit_\w+|aesio|alarm|analogbufio|asyncio|atexit|audio\w+|bitbangio|"
    r"bitmapfilter|bitops|codeop|countio|cyw43|epaperdisplay|esp\w+|framebufferio|frequencyio|gifio|"
    r"hashlib|i2ctarget|ipaddress|is31fl3741|jpegio|keypad_demux|locale|mdns|memorymap|msgpack|nvm|"
    r"onewireio|ps2io|pulseio|qrio|rgbmatrix|rtc|sdcardio|select|sharpdisplay|simpleio|socketpool|"
    r"ssl|synthio|touchio|ulab|usb|usb_host|usb_video|warnings|watchdog|wifi"
)


class Importer:
    def __init__(self, chip: Chip, after_import: Callable[[ModuleType], None]) -> None:
        self._chip = chip
        self._after_import = after_import
        self._library_builtins = vars(builtins) | {
            "__import__": partial(self._import, True),
            "open": self._open_for_a_library,
            "print": chip.print,
        }
        self._drive_builtins = vars(builtins) | {
            "__import__": partial(self._import, False),
            "open": chip.open,
            COUNT_A_TURN: chip.count_a_turn,
            "print": chip.print,
            "const": lambda value: value,
            "eval": text_runner(eval, chip.drive.version),
            "exec": text_runner(exec, chip.drive.version),
        }

    def run(self, path: str) -> None:
        self._execute("__main__", path, self._chip.drive.require(path), self._drive_builtins)

    def _open_for_a_library(self, path: str, mode: str = "r", **options: Any) -> IO[Any]:
        """A picture or a font on the drive, or else the library's own built-in font."""
        if Path(path).name == libraries.BUILT_IN_FONT and not self._chip.drive.find(str(path)):
            return open(path, mode, **options)
        return self._chip.open(path, mode)

    def _import(
        self,
        in_library: bool,
        name: str,
        caller: dict[str, Any] | None = None,
        local: object = None,
        fromlist: Sequence[str] | None = None,
        level: int = 0,
    ) -> ModuleType:
        if level and caller:
            name = importlib.util.resolve_name("." * level + name, caller["__package__"])
        top = name.partition(".")[0]
        if in_library and top in libraries.REPLACED:
            return libraries.REPLACED[top]
        if in_library and top not in libraries.NAMES | _FIRMWARE - _DESKTOP_ONLY_TO_LIBRARIES:
            return __import__(name, fromlist=fromlist or ())
        is_too_new = top in libraries.FROM_CIRCUITPYTHON_9 and self._chip.drive.version < (9,)
        if is_too_new and not in_library:
            raise ImportError(f"no module named '{name}'")
        module = self._load(name)
        for child in fromlist or ():
            if child == "*" or hasattr(module, child):
                continue
            if top in _FIRMWARE:
                raise gap(ImportError(f"the simulator has no {name}.{child}"))
            if hasattr(module, "__path__"):
                self._load(f"{name}.{child}")
        return module if fromlist else self._load(top)

    def _load(self, name: str) -> ModuleType:
        modules = self._chip.modules
        if name in modules:
            return modules[name]
        if name in _FIRMWARE:
            return importlib.import_module(f"{firmware.__name__}.{name}")
        if name == "builtins":
            names = ModuleType(name)
            vars(names).update(self._drive_builtins)
            return names
        if name in _SAME_ON_DESKTOP:
            return importlib.import_module(name)
        parent_name, _, child = name.rpartition(".")
        parent = self._load(parent_name) if parent_name else None
        if name in modules:  # Its package has imported it.
            return modules[name]
        if parent and parent_name in _FIRMWARE and hasattr(parent, child):
            return getattr(parent, child)
        module = self._from_drive(name, parent) or self._from_desktop(name, parent)
        if not module:
            raise self._why_missing(name)
        if parent:
            setattr(parent, child, module)
        libraries.adjust(module, self._chip.drive.version[0])
        self._after_import(module)
        return module

    def _from_drive(self, name: str, parent: ModuleType | None) -> ModuleType | None:
        if parent and vars(parent).get("__builtins__") is not self._drive_builtins:
            return None
        find = self._chip.drive.find
        for folder in getattr(parent, "__path__", ()) if parent else self._chip.path:
            stem = posixpath.join("/", folder.strip("/"), name.rpartition(".")[2])
            found = find(stem)
            if name in libraries.NAMES and found and _holds_compiled_files(found):
                return None
            for path in (stem + "/__init__.py", stem + ".py"):
                if file := find(path):
                    return self._execute(name, path, file, self._drive_builtins)
            if name.startswith("kmk.") and (file := self._chip.drive.source_of_compiled(stem)):
                path = stem + ("/__init__.py" if file.name == "__init__.py" else ".py")
                return self._execute(name, path, file, self._drive_builtins)
            if find(stem + "/__init__.mpy"):
                return None
            if found and found.is_dir() and name not in libraries.NAMES:
                return self._execute(name, stem + "/__init__.py", None, self._drive_builtins)
        return None

    def _from_desktop(self, name: str, parent: ModuleType | None) -> ModuleType | None:
        if name.partition(".")[0] not in libraries.NAMES:
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, parent.__path__ if parent else None)
        if not spec or not spec.origin:
            return None
        file = Path(spec.origin)
        return self._execute(name, file.as_posix(), file, self._library_builtins)

    def _execute(
        self, name: str, path: str, file: Path | None, names: dict[str, Any]
    ) -> ModuleType:
        module = ModuleType(name)
        module.__file__ = path
        vars(module)["__builtins__"] = names
        if path.endswith("/__init__.py"):
            module.__path__ = [path.rpartition("/")[0]]
        module.__package__ = name if hasattr(module, "__path__") else name.rpartition(".")[0]
        self._chip.modules[name] = module
        try:
            if file and names is self._drive_builtins:
                exec(compile_file(file.read_bytes(), path, self._chip.drive.version), vars(module))
            elif file:
                exec(_compile_library(file.read_bytes(), path), vars(module))
        except BaseException:
            if name != "__main__":  # Which `go()` leaves by an exception, in the simulator.
                del self._chip.modules[name]
            raise
        return module

    def _why_missing(self, name: str) -> ImportError:
        drive = self._chip.drive
        stem, ends = name.replace(".", "/"), ("", "/__init__")
        if name.startswith("kmk.") and not drive.kmk.is_real:
            return gap(ImportError(f"{name} needs real KMK: {HOW_TO_GET}"))
        if any(drive.find(f"/{at}/{stem}{end}.mpy") for at in self._chip.path for end in ends):
            return gap(
                ImportError(f"{name} is an .mpy file, and the simulator needs its .py source")
            )
        if _NOT_SIMULATED.fullmatch(name.partition(".")[0]):
            return gap(ImportError(f"the simulator has no module '{name}'"))
        return ImportError(f"no module named '{name}'")


def _holds_compiled_files(folder: Path) -> bool:
    return any(file.suffix.lower() == ".mpy" for file in folder.rglob("*"))


@cache
def _compile_library(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)
