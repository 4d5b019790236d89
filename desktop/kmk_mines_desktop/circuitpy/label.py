"""A drive's label, by which many a keymap tells its halves or its keyboards apart."""

import ctypes
import re
import sys
from pathlib import Path

_USUAL = "CIRCUITPY"
_LABEL = re.compile(r"[A-Z0-9][A-Z0-9 _-]{0,10}")


def label_of(root: Path) -> str:
    """Linux and macOS mount a drive under its label, so a folder may be named like one."""
    name = root.resolve().name
    if sys.platform == "win32" and not name:
        buffer = ctypes.create_unicode_buffer(32)
        ctypes.windll.kernel32.GetVolumeInformationW(str(root), buffer, 32, *[None] * 4, 0)
        name = buffer.value
    return name if _LABEL.fullmatch(name) else _USUAL


def for_side(label: str, side: str) -> str:
    """The label that the half on this side is likely to have."""
    if re.search("LEFT|RIGHT", label):
        return re.sub("LEFT|RIGHT", side.upper(), label)
    if label.endswith(("L", "R")) or label.startswith(_USUAL):
        return re.sub("[LR]$", "", label) + side[0].upper()
    return label
