"""Builds the FAT image of a CIRCUITPY drive, with mtools."""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from .emulator import RigError

SECTORS = 2048  # 1 MB, as on a Raspberry Pi Pico
SECTORS_PER_CLUSTER = 1  # as CircuitPython formats it
SERIAL_NUMBER = "1"  # otherwise random


def drive_image(files: Mapping[str, bytes], label: str) -> bytes:
    """The image of a drive that holds `files`, keyed by paths such as "lib/kmk/keys.py"."""
    with tempfile.TemporaryDirectory() as scratch:
        image = Path(scratch, "drive.img")
        geometry = ("-T", str(SECTORS), "-h", "1", "-s", "32", "-c", str(SECTORS_PER_CLUSTER))
        _mtool("mformat", image, "-C", *geometry, "-N", SERIAL_NUMBER, "-v", label, "::")

        # Opening a file costs more the later it comes in its folder. A recursive copy would take
        # the host's order, so go folder by folder, by name.
        tree = Path(scratch, "tree")
        for name, content in files.items():
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            (tree / name).write_bytes(content)
        if files:
            _copy_folder(image, tree, "::")
        return image.read_bytes()


def _copy_folder(image: Path, source: Path, target: str) -> None:
    entries = sorted(source.iterdir())
    if files := [str(entry) for entry in entries if entry.is_file()]:
        _mtool("mcopy", image, *files, f"{target}/")
    for folder in filter(Path.is_dir, entries):
        _mtool("mmd", image, f"{target}/{folder.name}")
        _copy_folder(image, folder, f"{target}/{folder.name}")


def _mtool(tool: str, image: Path, *arguments: str) -> None:
    # On a clash of names mtools asks the terminal. With no terminal, it fails instead.
    done = subprocess.run(
        [tool, "-i", str(image), *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        start_new_session=True,
        check=False,
    )
    if done.returncode:
        raise RigError(f"{tool} could not build the drive: {done.stderr.strip()}")
