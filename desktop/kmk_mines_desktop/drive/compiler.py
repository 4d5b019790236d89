"""Compiles a source file to an .mpy file for CircuitPython 9 and 10."""

import ast
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import mpy_cross

from kmk_mines_desktop.circuitpython import USUAL, Version, mpy_header
from kmk_mines_desktop.errors import UserError

_MAJOR_VERSIONS = (9, 10)
_LEFT_AS_SOURCE = (
    # These two keep the keyboard typing after a change to a CircuitPython that reads other files.
    "lib/kmk_mines/__init__.py",
    "lib/kmk_mines/placeholder.py",
    "kmk/keys.py",  # Compiled, its tables of names take 7 KB more heap.
)
_ONLY_FOR_TOOLS = (
    "from __future__ import annotations",
    "from micropython import const",  # The compiler knows `const` by its name.
    "TYPE_CHECKING = False",
    "TYPE_CHECKING",  # As the test of an `if`.
)


def runs_compiled_files(version: Version | None) -> bool:
    return version is not None and version[0] in _MAJOR_VERSIONS


def compile_files(files: dict[str, bytes], strip: bool = False) -> dict[str, bytes]:
    """By their place on a drive. Whatever is not Python stays as it is."""
    compiled = {}
    for name, content in files.items():
        if name.endswith(".py") and not name.endswith(_LEFT_AS_SOURCE):
            compiled[name.removesuffix("py") + "mpy"] = _compile(name, content, strip)
        else:
            compiled[name] = content
    return compiled


@cache
def _compile(name: str, source: bytes, strip: bool) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "in.py"), Path(folder, "out.mpy")
        given.write_bytes(_stripped(source) if strip else source)
        process = mpy_cross.run(
            "-s", name.removeprefix("lib/"), "-o", made, given, stderr=subprocess.PIPE
        )
        complaint = process.communicate()[1].decode(errors="replace").strip()
        if process.returncode:
            cause = complaint.rpartition("\n")[2]
            raise UserError(f"cannot compile {name} ({cause}). --source installs it as it is")
        # This is MicroPython's compiler, whose files differ from CircuitPython's in the first byte.
        return mpy_header(USUAL)[:1] + made.read_bytes()[1:]


def _stripped(source: bytes) -> bytes:
    """Without what only a type checker reads. Every other line keeps its number."""
    lines = source.splitlines(keepends=True)
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.If | ast.ImportFrom | ast.Assign):
            continue
        if ast.unparse(node.test if isinstance(node, ast.If) else node) in _ONLY_FOR_TOOLS:
            first, last = node.lineno - 1, node.end_lineno or node.lineno
            lines[first:last] = [b"\n"] * (last - first)
    return b"".join(lines)
