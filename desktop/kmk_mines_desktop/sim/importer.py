"""Imports for one half. KMK's state is global, so each half needs its own copy of every module.

Code on the drive finds only what CircuitPython has. Adafruit's libraries come from the drive
or else from this computer, and there they may also use the rest of desktop Python.
"""

import __future__

import builtins
import importlib
import importlib.machinery
import importlib.util
import pkgutil
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from kmk_mines_desktop.sim import firmware, libraries
from kmk_mines_desktop.sim.chip import Chip
from kmk_mines_desktop.sim.kmk_source import HOW_TO_GET
from kmk_mines_desktop.source_text import as_python, encoding_mark

_FIRMWARE = {module.name for module in pkgutil.iter_modules(firmware.__path__)}
_SAME_ON_DESKTOP = {
    *("__future__", "array", "binascii", "zlib", "builtins", "collections"),
    *("errno", "io", "json", "math", "re", "struct"),
}
_DESKTOP_ONLY_TO_LIBRARIES = {"os", "sys"}


class Importer:
    def __init__(self, chip: Chip, after_import: Callable[[ModuleType], None]) -> None:
        self._chip = chip
        self._after_import = after_import
        self._library_builtins = vars(builtins) | {
            "__import__": partial(self._import, True),
            "print": chip.print,
        }
        self._drive_builtins = vars(builtins) | {
            "__import__": partial(self._import, False),
            "open": chip.drive.open,
            "print": chip.print,
            "const": lambda value: value,
        }

    def run_entry_file(self) -> None:
        path = self._chip.drive.entry_file
        self._execute("__main__", path, self._chip.drive.require(path), self._drive_builtins)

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
        module = self._load(name)
        for child in fromlist or ():
            if child != "*" and not hasattr(module, child) and hasattr(module, "__path__"):
                self._load(f"{name}.{child}")
        return module if fromlist else self._load(top)

    def _load(self, name: str) -> ModuleType:
        modules = self._chip.modules
        if name in modules:
            return modules[name]
        if name in _FIRMWARE:
            return importlib.import_module(f"{firmware.__name__}.{name}")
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
            raise ImportError(self._why_missing(name))
        if parent:
            setattr(parent, child, module)
        libraries.adjust(module)
        self._after_import(module)
        return module

    def _from_drive(self, name: str, parent: ModuleType | None) -> ModuleType | None:
        if parent and vars(parent).get("__builtins__") is not self._drive_builtins:
            return None
        find = self._chip.drive.find
        for folder in getattr(parent, "__path__", ()) if parent else ("", "/lib"):
            stem = f"{folder}/{name.rpartition('.')[2]}"
            for path in (stem + "/__init__.py", stem + ".py"):
                if file := find(path):
                    return self._execute(name, path, file, self._drive_builtins)
            found = find(stem)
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
            if file:
                exec(_compile(file.read_bytes(), path, names is self._drive_builtins), vars(module))
        except BaseException:
            del self._chip.modules[name]
            raise
        return module

    def _why_missing(self, name: str) -> str:
        drive = self._chip.drive
        stem = name.replace(".", "/")
        if name.startswith("kmk.") and not drive.kmk.is_real:
            return f"{name} needs real KMK: {HOW_TO_GET}"
        if drive.find(f"/{stem}.mpy") or drive.find(f"/lib/{stem}.mpy"):
            return f"{name} is an .mpy file, and the simulator needs its .py source"
        return f"no module named '{name}'"


@cache
def _compile(source: bytes, path: str, as_circuitpython: bool) -> CodeType:
    if not as_circuitpython:
        return compile(source, path, "exec", dont_inherit=True)
    if mark := encoding_mark(source):
        raise SyntaxError(f"CircuitPython cannot read {mark}; save as UTF-8", (path, 1, 1, ""))
    if b"\0" in source:
        line = source.count(b"\n", 0, source.index(b"\0")) + 1
        raise SyntaxError("a zero byte; the file may be damaged", (path, line, 1, ""))
    never_evaluated = __future__.annotations.compiler_flag
    return compile(as_python(source), path, "exec", never_evaluated, dont_inherit=True)
