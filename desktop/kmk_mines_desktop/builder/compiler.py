"""Compiles source files to .mpy files."""

import contextlib
import stat
import subprocess
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from kmk_mines_desktop.circuitpy.versions import USUAL, mpy_header
from kmk_mines_desktop.errors import UserError

MAJOR_VERSIONS = (9, 10)  # Which read the same files.
_LEFT_AS_SOURCE = (
    # These two keep the keyboard typing after a change to a CircuitPython that reads other files.
    "lib/kmk_mines/__init__.py",
    "lib/kmk_mines/placeholder.py",
    "kmk/keys.py",  # Compiled, its tables of names take 7 KB more heap.
)


def has_a_compiler(for_version_8: bool) -> bool:
    return bool(_compiler(for_version_8))


@cache
def _compiler(for_version_8: bool) -> Path | None:
    """The package has an older one too, on some systems. Neither may be executable at first."""
    package = find_spec("mpy_cross")
    pattern = "archive/v1.12/mpy-cross*" if for_version_8 else "mpy-cross*"
    for path in Path(str(package.origin)).parent.glob(pattern) if package else ():
        with contextlib.suppress(OSError):
            path.chmod(path.stat().st_mode | stat.S_IXUSR)
        with contextlib.suppress(OSError, subprocess.CalledProcessError):
            subprocess.run([path, "--version"], capture_output=True, check=True)
            return path
    return None


def compile_files(files: dict[str, bytes], for_version_8: bool = False) -> dict[str, bytes]:
    """By their place on a drive. Whatever is not Python stays as it is."""
    compiled = {}
    for name, content in files.items():
        if name.endswith(".py") and not name.endswith(_LEFT_AS_SOURCE):
            compiled[name.removesuffix("py") + "mpy"] = _compile(name, content, for_version_8)
        else:
            compiled[name] = content
    return compiled


def _name_in_tracebacks(place: str) -> str:
    """A unit goes by its module's name, which is in RAM anyway."""
    path = place.removeprefix("lib/")
    return path.removesuffix(".py").replace("/", ".") if path.startswith("kmk_mines/") else path


@cache
def _compile(name: str, source: bytes, for_version_8: bool) -> bytes:
    if not (compiler := _compiler(for_version_8)):
        raise UserError("mpy-cross does not run on this computer, so nothing can be compiled")
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "in.py"), Path(folder, "out.mpy")
        given.write_bytes(source)
        command = [str(compiler), "-s", _name_in_tracebacks(name), "-o", str(made), str(given)]
        outcome = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if outcome.returncode:
            cause = outcome.stderr.strip().rpartition("\n")[2]
            raise UserError(f"cannot compile {name} ({cause}). --source installs it as it is")
        # This is MicroPython's compiler, whose files differ from CircuitPython's in the first byte.
        return mpy_header(USUAL)[:1] + made.read_bytes()[1:]
