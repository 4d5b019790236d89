"""Drives as users have them, and the commands as users call them."""

import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple
from unittest.mock import patch

from kmk_mines_desktop import cli
from kmk_mines_desktop.builder.linked import module_sources
from kmk_mines_desktop.drive import payload
from tests.desk import Desk

BOOT_LOG = "Adafruit CircuitPython {} on 2025-05-28; Raspberry Pi Pico with rp2040\r\n"
SOURCES = "kmk_mines_desktop.builder.module.module_sources"
KEYMAP = b"""\
print("Starting")

import board
from kmk.keys import KC
from kmk.kmk_keyboard import KMKKeyboard
from kmk.modules.layers import Layers
from kmk.modules.split import Split

keyboard = KMKKeyboard()
keyboard.row_pins = (board.GP0, board.GP1, board.GP2, board.GP3)
keyboard.col_pins = (board.GP4, board.GP5, board.GP6, board.GP7, board.GP8, board.GP9)
keyboard.coord_mapping = [
    0, 1, 2, 3, 4, 5, 29, 28, 27, 26, 25, 24,
    6, 7, 8, 9, 10, 11, 35, 34, 33, 32, 31, 30,
    12, 13, 14, 15, 16, 17, 41, 40, 39, 38, 37, 36,
    21, 22, 23, 47, 46, 45,
]
keyboard.modules = [Layers(), Split(data_pin=board.RX)]
keyboard.keymap = [[KC.A, KC.HYPR] + [KC.B] * 9 + [KC.P] + [KC.C] * 30]

if __name__ == "__main__":
\tkeyboard.go()
"""


class Outcome(NamedTuple):
    status: int
    output: str


def command(*arguments):
    output, status = StringIO(), 0
    argv = ["kmk-mines", *map(str, arguments)]
    with patch.object(sys, "argv", argv), redirect_stdout(output), redirect_stderr(output):
        try:
            cli.main()
        except SystemExit as exit:
            status = exit.code
    return Outcome(status, output.getvalue())


def succeed(*arguments):
    status, output = command(*arguments)
    assert status == 0, output
    return output


def refuse(drive, *arguments):
    """One line, status 2, and the drive as it was."""
    before = contents(drive)
    status, output = command(*arguments, drive)
    assert (status, output.count("\n"), contents(drive)) == (2, 1, before), output
    return output


def write(drive, files):
    for name, content in files.items():
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return drive


def new_drive(folder, version="9.2.8"):
    (folder / "lib").mkdir(parents=True)
    files = {"code.py": 'print("Hello World!")\n', "settings.toml": ""}
    return write(folder, files | {"boot_out.txt": BOOT_LOG.format(version)})


def kmk_drive(folder, kmk=None, keymap=KEYMAP, entry="main.py"):
    """The stand-in never goes onto a drive, so with it the drive has no kmk folder."""
    if kmk and kmk.is_real:
        shutil.copytree(kmk.folder, folder / "kmk", ignore=shutil.ignore_patterns("__pycache__"))
    return write(folder, {entry: keymap, "boot_out.txt": BOOT_LOG.format("9.2.8")})


def edit(file, old, new):
    assert old.encode() in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))


def contents(drive):
    paths = sorted(drive.rglob("*"))
    return {p.relative_to(drive).as_posix(): p.read_bytes() if p.is_file() else None for p in paths}


def plug_in(kmk, drive, **settings):
    return Desk(kmk, board=None, drive=drive, **settings)


def types(kmk, drive):
    """On both halves, and from the drive's own files alone."""
    with patch("kmk_mines_desktop.sim.drive.MODULE", drive / "nothing is lent"):
        return plug_in(kmk, drive).do("tap A; tap P").received() == [[4], [], [19], []]


def pretend_an_earlier_release(monkeypatch):
    """One with other files, none of which can be mixed with this release's."""
    files = dict(module_sources())
    for name in ("guard", "module", "layout", "__init__", "clock"):
        source = files[f"resident/{name}.py"].replace(b"Guard", b"Keeper")
        files[f"resident/{name}.py"] = source + b"from kmk_mines.old import part\n"
    files["old/part.py"] = b""
    boards = payload.board_files() | {"boards/retired.py": b""}
    monkeypatch.setattr(SOURCES, lambda: files)
    monkeypatch.setattr("kmk_mines_desktop.drive.builds.can_compile_for", lambda version: False)
    monkeypatch.setattr(payload, "board_files", lambda: boards)
