"""One or two emulated RP2040s that run real CircuitPython, driven from Python.

The chips live in a Node.js child process (`js/`), built on rp2040js. Emulated time passes only
inside `Rig.run` and `Rig.run_until`, and the same inputs always give the same run.
"""

from .chip import Chip, ChipSpec, FlashOperation
from .emulator import RigError
from .reports import Report, Reports
from .requirements import firmware_images, missing
from .rig import Link, Rig, RigTimeoutError

__all__ = [
    "Chip",
    "ChipSpec",
    "FlashOperation",
    "Link",
    "Report",
    "Reports",
    "Rig",
    "RigError",
    "RigTimeoutError",
    "firmware_images",
    "missing",
]
