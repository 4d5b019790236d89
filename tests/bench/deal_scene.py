from tests.emulator.keyboard import drive_files
from tests.emulator.rig import ChipSpec, Rig

from .trace import CHIP_FILES, read_figures


def measure_deals(firmware):
    files = drive_files("split72", {}) | {"code.py": (CHIP_FILES / "deals.py").read_bytes()}
    with Rig(firmware, [ChipSpec(files, "DEALS", usb=True)]) as rig:
        return read_figures(rig, 60_000)
