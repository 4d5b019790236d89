"""Finds the drive that a command is to work on."""

import os
from pathlib import Path

import psutil

from kmk_mines_desktop.circuitpy.versions import BOOT_LOG
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.paths import MODULE

_MACOS_MOUNTS = Path("/Volumes")  # psutil lists a FAT drive there only on some versions.


def open_volume(given: Path | None) -> Volume:
    root = given or _find_mounted()
    if not root.is_dir():
        raise UserError(f"{root} is not a folder")
    volume = Volume(root)
    if volume.find("pyproject.toml") and volume.find("kmk_mines") or root.samefile(MODULE.parent):
        raise UserError(f"{root} is this program's own folder, not a CIRCUITPY drive")
    return volume


def mounted_drives() -> list[Path]:
    mounts = [Path(disk.mountpoint) for disk in psutil.disk_partitions()]
    mounts += sorted(_MACOS_MOUNTS.glob("*"))
    return [mount for mount in dict.fromkeys(mounts) if os.path.isfile(mount / BOOT_LOG)]


def _find_mounted() -> Path:
    found = mounted_drives()
    if not found:
        raise UserError(
            "found no CIRCUITPY drive. Plug the keyboard in, or name the drive's folder. Many a "
            "boot.py hides the drive unless a key is held while you plug it in: often Esc, or "
            "the first key of the top row"
        )
    if len(found) > 1:
        raise UserError(f"found {' and '.join(map(str, found))}: name the drive that you mean")
    return found[0]
