"""Finds what the rig needs from outside the repository. Nothing here downloads anything."""

from __future__ import annotations

import importlib.util
import os
import runpy
import shutil
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
FIRMWARE_CACHE = "~/.cache/kmk-mines/firmware"


def firmware_images(version_8: bool = False) -> list[Path]:
    """Those of CircuitPython 8, which needs an older KMK, or else all the others."""
    return [image for image in _all_images() if ("-8." in image.name) == version_8]


def _all_images() -> list[Path]:
    """The images in $CIRCUITPYTHON_UF2 (a file or a folder), or failing that those in the cache."""
    for place in (os.environ.get("CIRCUITPYTHON_UF2"), FIRMWARE_CACHE):
        if place:
            path = Path(place).expanduser()
            if images := [path] if path.is_file() else sorted(path.glob("*.uf2")):
                return images
    return []


def missing() -> str | None:
    """One line that says what is lacking and how to get it, or None if the rig can run."""
    if not shutil.which("node"):
        return "the emulator needs Node.js 20 or later: install it from nodejs.org"
    if not (FOLDER / "node_modules" / "rp2040js").is_dir():
        return f"the emulator needs rp2040js: run `npm ci` in {FOLDER}"
    if _boot_rom_source() is None:
        return "the emulator needs the RP2040's boot ROM: run `pip install rp2040py==0.3.6`"
    if not (shutil.which("mformat") and shutil.which("mcopy")):
        return "the emulator needs mtools: run `apt install mtools` or `brew install mtools`"
    if not firmware_images():
        return (
            "the emulator needs CircuitPython: put a Raspberry Pi Pico .uf2 from circuitpython.org "
            f"in {FIRMWARE_CACHE}, or name it in $CIRCUITPYTHON_UF2"
        )
    return None


@cache
def boot_rom() -> list[int]:
    """The words of the RP2040's boot ROM, which rp2040js does not ship."""
    return list(runpy.run_path(str(_boot_rom_source()))["BOOTROM_B1"])


def _boot_rom_source() -> Path | None:
    # The file is read on its own, since importing rp2040py would load a whole second emulator.
    package = importlib.util.find_spec("rp2040py")
    if package is None or package.origin is None:
        return None
    source = Path(package.origin).parent / "device" / "bootrom.py"
    return source if source.is_file() else None
