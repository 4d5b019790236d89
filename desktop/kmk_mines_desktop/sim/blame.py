"""Tells a fault that a real chip would have too from something that the simulator lacks."""

import traceback
from pathlib import Path
from typing import TypeVar

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.chip import Chip, Hang

_Error = TypeVar("_Error", bound=BaseException)
_FIRMWARE = Path(__file__).parent / "firmware"
_OUR_PACKAGE = __name__.partition(".")[0]


class BootError(UserError):
    def __init__(self, cause: str, is_gap: bool) -> None:
        whose = "the simulator cannot boot this keymap" if is_gap else "the keymap does not boot"
        super().__init__(f"{whose}: {cause}")
        self.cause, self.is_gap = cause, is_gap


class Logged(Exception):
    """An error that boot_out.txt tells of, in its words."""


def blame(error: BaseException, chip: Chip) -> BootError:
    """Names the innermost line that is the owner's."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if chip.drive.find(f.filename)]
    own = [frame for frame in frames if not frame.filename.lower().startswith("/kmk/")] or frames
    place = f"{own[-1].filename[1:]}, line {own[-1].lineno}: " if own else ""
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError) and error.filename == "<string>":
        cause = f"SyntaxError in the text that this line runs: {error.msg}"
    elif isinstance(error, SyntaxError):
        place = f"{str(error.filename)[1:]}, line {error.lineno}: "
        cause = f"SyntaxError: {error.msg}"
    elif isinstance(error, Hang):
        cause = f"it hangs, since {error}"
    elif isinstance(error, Logged):
        return BootError(f"{place}{error}", False)
    # A driver may have read its device's name, and got zeros.
    is_unsure = chip.has_read_a_stranger and isinstance(error, RuntimeError | OSError | Hang)
    return BootError(place + cause, is_unsure or _is_gap(error, {f.filename for f in frames}))


def gap(error: _Error) -> _Error:
    """Marks an error that a chip would not raise."""
    vars(error)["is_gap"] = True
    return error


def as_on_a_chip(error: _Error) -> _Error:
    vars(error)["is_gap"] = False
    return error


def removed(module: str, name: str, major: int) -> AttributeError:
    return as_on_a_chip(AttributeError(f"CircuitPython {major} has no {module}.{name}"))


def _is_gap(error: BaseException, on_the_drive: set[str]) -> bool:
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
