"""KMK and CircuitPython: reading a download of KMK, and telling whether either is too old."""

import re
import zipfile
import zlib
from pathlib import Path

from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.circuitpy.versions import OLDEST, Version, dotted, mpy_header
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import Problem, UserError
from kmk_mines_desktop.sim.kmk_source import find_kmk, places_for_kmk

KMK_HOME = "https://github.com/KMKfw/kmk_firmware"
OLDEST_KMK = f"{KMK_HOME}/archive/88c3616b6a5eff9e4acabfea2a42f7b12746164e.zip"  # That is tested.
_CORE = "kmk_keyboard"
# KMK has no version number. These names tell its age, and a compiled file keeps them too.
_NEEDED_NAMES = {
    "keys": (b"Axis",),
    _CORE: (b"_handle_matrix_report", b"_process_resume_buffer", b"_send_hid"),
}
_ONLY_FOR_8 = b"meta=meta, *constructor_args"  # Later versions garble a * after a keyword.
_MADE_KEY = r"\bKC\.(MO|DF|LM|LT|TG|TO|TT|HT|MT|TD|OS|SM|RF)\("  # Those that reach that line.


def kmk_folder(volume: Volume) -> str | None:
    for folder in places_for_kmk(volume.root):
        if any(volume.find(f"{folder}/{_CORE}{suffix}") for suffix in (".py", ".mpy")):
            return folder
    return None


def kmk_problem(files: dict[str, bytes]) -> Problem | None:
    for module, names in _NEEDED_NAMES.items():
        for name in names:
            if name not in _module(files, module):
                return (
                    f"this KMK is too old, from before 14 February 2023: {module}.py has no "
                    + name.decode(),
                    "a newer KMK can stop an old keymap from typing, so change nothing yet. "
                    f"Unzip {OLDEST_KMK}, and try the keymap on it with "
                    "`kmk-mines doctor --kmk FOLDER`",
                )
    return None


def mismatch(files: dict[str, bytes], version: Version | None, keymap: str) -> Problem | None:
    """KMK has relied on things that CircuitPython has changed. With those, nothing types."""
    if not version:
        return None
    if version[0] > 8 and _ONLY_FOR_8 in _module(files, "keys") and re.search(_MADE_KEY, keymap):
        return (
            f"this KMK is too old for CircuitPython {version[0]}, on which it cannot make a key "
            "such as KC.MO(1)",
            "put CircuitPython 8.2 on the board, which runs a KMK from before April 2024",
        )
    timers = _module(files, "scheduler")
    if timers and version[0] != 9 and (b"push_head" in timers) == (version[0] > 9):
        age = "old" if version[0] > 9 else "new"
        return (
            f"this KMK is too {age} for CircuitPython {version[0]}",
            "put CircuitPython 9 on the board, which runs every KMK from April 2024 on",
        )
    return None


def wrongly_compiled(files: dict[str, bytes], version: Version | None) -> Problem | None:
    core = files.get(f"{_CORE}.mpy")
    if version and core and f"{_CORE}.py" not in files and core[:2] != mpy_header(version):
        return (
            f"this KMK is not compiled for CircuitPython {version[0]}",
            "if `kmk-mines install --board` put it there, run that again with --kmk. "
            "If not, put the .py files of the same KMK in its place",
        )
    return None


def rejects_unknown_keys(volume: Volume) -> bool:
    """Until March 2023, KMK stopped at a name such as KC.MINES that nothing had registered."""
    folder = kmk_folder(volume)
    return bool(folder) and b"ValueError(f'Invalid key" in (volume.read(f"{folder}/keys.py") or b"")


def circuitpython_problem(volume: Volume) -> Problem | None:
    version = volume.circuitpython
    if version and version < OLDEST:
        return (
            f"CircuitPython {dotted(version)} is too old",
            "Mines needs 8.2 or later. Copy the drive to your computer, then take 8.2 from "
            "circuitpython.org: a later one can stop an old KMK or its libraries from working",
        )
    return None


def _module(files: dict[str, bytes], name: str) -> bytes:
    by_name = {file.lower(): content for file, content in files.items()}
    return by_name.get(f"{name}.py") or by_name.get(f"{name}.mpy") or b""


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
