from tests.emulator.keyboard import drive_files
from tests.emulator.rig import ChipSpec, Rig

from .trace import chip_script, read_figures


def measure_deals(firmware):
    files = drive_files("split72", {}) | {"code.py": chip_script("deals.py")}
    with Rig(firmware, [ChipSpec(files, "DEALS", usb=True)]) as rig:
        return read_figures(rig, 60_000)
