"""Compiles a source file to an .mpy file for CircuitPython 9 and 10."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import mpy_cross

from kmk_mines_desktop.circuitpy.versions import USUAL, Version, mpy_header
from kmk_mines_desktop.errors import UserError

MAJOR_VERSIONS = (9, 10)
_LEFT_AS_SOURCE = (
    # These two keep the keyboard typing after a change to a CircuitPython that reads other files.
    "lib/kmk_mines/__init__.py",
    "lib/kmk_mines/placeholder.py",
    "kmk/keys.py",  # Compiled, its tables of names take 7 KB more heap.
)


def runs_compiled_files(version: Version | None) -> bool:
    return version is not None and version[0] in MAJOR_VERSIONS


def is_compiled(name: str) -> bool:
    return name.endswith(".py") and not name.endswith(_LEFT_AS_SOURCE)


def module_name(place: str) -> str:
    path = place.removeprefix("lib/").rpartition(".")[0]
    return path.removesuffix("/__init__").replace("/", ".")


def compile_files(files: dict[str, bytes], dotted: bool = False) -> dict[str, bytes]:
    """By their place on a drive. Whatever is not Python stays as it is.

    With `dotted`, a traceback spells each file as its module, whose name is in RAM anyway.
    """
    compiled = {}
    for name, content in files.items():
        if is_compiled(name):
            spelling = module_name(name) if dotted else name.removeprefix("lib/")
            compiled[name.removesuffix("py") + "mpy"] = _compile(name, spelling, content)
        else:
            compiled[name] = content
    return compiled


@cache
def _compile(name: str, spelling: str, source: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "in.py"), Path(folder, "out.mpy")
        given.write_bytes(source)
        process = mpy_cross.run("-s", spelling, "-o", made, given, stderr=subprocess.PIPE)
        complaint = process.communicate()[1].decode(errors="replace").strip()
        if process.returncode:
            cause = complaint.rpartition("\n")[2]
            raise UserError(f"cannot compile {name} ({cause}). --source installs it as it is")
        # This is MicroPython's compiler, whose files differ from CircuitPython's in the first byte.
        return mpy_header(USUAL)[:1] + made.read_bytes()[1:]
