"""The benchmark's own keymaps, on drives as `install` leaves them."""

import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

from kmk_mines_desktop.sim.kmk_source import find_kmk
from tests.drive.drives import kmk_drive, succeed, write

from .trace import chip_script

PLAIN_HYPER = 0  # A slot.
HYPER = {"split72": "7,1", "split42": "new", "corne": "new"}


@contextmanager
def installed(script, settings, files=None):
    with tempfile.TemporaryDirectory() as folder:
        drive = kmk_drive(Path(folder), find_kmk(), chip_script(script), "code.py")
        lines = [f'{key} = "{value}"\n' for key, value in settings.items()]
        write(drive, {"settings.toml": "".join(lines)} | (files or {}))
        succeed("install", drive)
        yield drive


def without_mines(keymap):
    return re.sub(rb".*\bMines\b.*\n", b"", keymap)
