"""KMK and CircuitPython: reading a download of KMK, and telling whether either is too old."""

import zipfile
import zlib
from pathlib import Path

from kmk_mines_desktop.drive.volume import Volume, read_folder
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.kmk_source import find_kmk

KMK_HOME = "https://github.com/KMKfw/kmk_firmware"
_CORE = "kmk_keyboard"
_OLDEST_CIRCUITPYTHON = 9
# KMK has no version number. These names tell its age, and a compiled file keeps them too.
_NEEDED_NAMES = {
    "keys": (b"ModifiedKey",),
    _CORE: (b"_handle_matrix_report", b"_process_resume_buffer", b"_send_hid", b"Axis"),
}


def kmk_folder(volume: Volume) -> str | None:
    for folder in ("kmk", "lib/kmk"):
        if any(volume.find(f"{folder}/{_CORE}{suffix}") for suffix in (".py", ".mpy")):
            return folder
    return None


def kmk_problem(files: dict[str, bytes]) -> str | None:
    for module, names in _NEEDED_NAMES.items():
        content = files.get(f"{module}.py") or files.get(f"{module}.mpy") or b""
        for name in names:
            if name not in content:
                return (
                    f"this KMK is too old: its {module}.py has no {name.decode()}. Mines needs "
                    f"one from February 2025 or later: replace the kmk folder from {KMK_HOME}"
                )
    return None


def circuitpython_problem(volume: Volume) -> str | None:
    version = volume.circuitpython
    if version and int(version.split(".")[0]) < _OLDEST_CIRCUITPYTHON:
        return (
            f"CircuitPython {version} is too old: Mines needs {_OLDEST_CIRCUITPYTHON} or later, "
            "from circuitpython.org"
        )
    return None


def read_kmk(given: Path | None) -> dict[str, bytes]:
    """The `kmk` package, from a checkout or a zip. The simulator's stand-in will never do."""
    if given and given.is_file():
        return _read_zip(given)
    source = find_kmk(given)
    if not source.is_real:
        raise UserError(f"the drive needs KMK: download {KMK_HOME}, and name it with --kmk")
    return read_folder(source.folder)


def _read_zip(path: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.endswith("/")]
            cores = [name for name in names if f"/{name}".endswith(f"/kmk/{_CORE}.py")]
            if not cores:
                raise UserError(f"--kmk: {path} holds no kmk/{_CORE}.py")
            folder = min(cores, key=len).removesuffix(f"{_CORE}.py")
            inner = sorted(name.removeprefix(folder) for name in names if name.startswith(folder))
            return {name: archive.read(folder + name) for name in inner if _is_source(name)}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise UserError(f"--kmk: {path} is not a readable zip file ({error})") from None


def _is_source(name: str) -> bool:
    """Which also keeps out a name that would lead outside the folder."""
    parts = name.removesuffix(".py").split("/")
    return name.endswith(".py") and all(part.isidentifier() for part in parts)
