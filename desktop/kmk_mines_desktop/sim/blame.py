"""Tells a fault that a real chip would have too from something that the simulator lacks."""

import traceback
from pathlib import Path
from typing import TypeVar

from kmk_mines_desktop.errors import UserError

_Error = TypeVar("_Error", bound=BaseException)
_FIRMWARE = Path(__file__).parent / "firmware"
_OUR_PACKAGE = __name__.partition(".")[0]


class BootError(UserError):
    def __init__(self, cause: str, is_gap: bool) -> None:
        whose = "the simulator cannot boot this keymap" if is_gap else "the keymap does not boot"
        super().__init__(f"{whose}: {cause}")
        self.cause, self.is_gap = cause, is_gap


def gap(error: _Error) -> _Error:
    """Marks an error that a chip would not raise."""
    vars(error)["is_gap"] = True
    return error


def as_on_a_chip(error: _Error) -> _Error:
    vars(error)["is_gap"] = False
    return error


def removed(module: str, name: str, major: int) -> AttributeError:
    return as_on_a_chip(AttributeError(f"CircuitPython {major} has no {module}.{name}"))


def is_gap(error: BaseException, on_the_drive: set[str]) -> bool:
    """`on_the_drive` holds the files of the traceback that a chip would run too."""
    if "is_gap" in vars(error):
        return bool(vars(error)["is_gap"])
    if isinstance(error, SyntaxError | ImportError | ValueError | OSError):
        return False
    frames = traceback.extract_tb(error.__traceback__)
    if frames and frames[-1].filename not in on_the_drive | {"<string>"}:
        return isinstance(error, AttributeError | TypeError | NotImplementedError | LookupError)
    if isinstance(error, AttributeError):
        return _is_simulated(error.obj)
    return isinstance(error, TypeError) and _names_a_simulated_call(str(error))


def _is_simulated(thing: object) -> bool:
    names = (getattr(thing, "__name__", ""), getattr(thing, "__module__", ""))
    return any(str(name).startswith(_OUR_PACKAGE) for name in names)


def _names_a_simulated_call(message: str) -> bool:
    """Python words a call with the wrong arguments as "Class.method() got ..."."""
    name = message.partition("(")[0].partition(".")[0]
    sources = (file.read_text(encoding="utf-8") for file in _FIRMWARE.glob("*.py"))
    return "()" in message and any(f"class {name}" in s or f"def {name}(" in s for s in sources)
