"""How to get back a serial console that boot.py switches off, without stopping the keyboard."""

import re
from typing import NamedTuple

from kmk_mines_desktop.circuitpy.source_text import code_of
from kmk_mines_desktop.circuitpy.versions import BOOT_FILES
from kmk_mines_desktop.drive.lines import Place
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.sim.half import Half

_EDITS = {
    r"usb_cdc\s*\.\s*disable\s*\(": "remove usb_cdc.disable()",
    r"cdc_console\s*=\s*False": "make it cdc_console=True",
    r"\bconsole\s*=\s*False": "make it console=True",
}


class BootFile(NamedTuple):
    a_key_keeps_the_console: bool = False
    is_a_boot_keyboard: bool = False  # For a BIOS. Beside a console, that ends in safe mode.


def try_the_boot_file(half: Half) -> BootFile:
    held, fault = half.run_boot_file(with_a_key_held=True)
    is_kept = held.console and not held.boot_device and not fault
    return BootFile(is_kept, bool(half.chip.options.boot_device))


def how_to_get_the_console(volume: Volume, boot_file: BootFile) -> str:
    edit = _edit_that_keeps_it(volume)
    if boot_file.is_a_boot_keyboard:
        edit += (
            ", and also set boot_device=0, or CircuitPython stops in safe mode and nothing types. "
            "A BIOS may then miss the keyboard"
        )
    if boot_file.a_key_keeps_the_console:
        return (
            "to play, hold the key that boot.py checks while you plug the keyboard in, and run "
            f"`kmk-mines watch`. To have the console always: {edit}"
        )
    return edit


def _edit_that_keeps_it(volume: Volume) -> str:
    name = next(filter(volume.find, BOOT_FILES), BOOT_FILES[0])
    for number, line in enumerate(code_of(volume.read(name) or b"").split("\n"), 1):
        for pattern, edit in _EDITS.items():
            if re.search(pattern, line):
                return f"in {Place(name, number)}, {edit}"
    return f"let {name} keep the console on"
