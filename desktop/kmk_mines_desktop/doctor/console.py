"""How to get back a serial console that boot.py switches off, without stopping the keyboard."""

import re
from typing import NamedTuple

from kmk_mines_desktop.circuitpy.source_text import code_of
from kmk_mines_desktop.circuitpy.versions import BOOT_FILES
from kmk_mines_desktop.drive.lines import Place
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.show.key_names import legend
from kmk_mines_desktop.sim.chip import Chip
from kmk_mines_desktop.sim.simulator import Simulator

_EDITS = {
    r"usb_cdc\s*\.\s*disable\s*\(": "remove usb_cdc.disable()",
    r"cdc_console\s*=\s*False": "make it cdc_console=True",
    r"\bconsole\s*=\s*False": "make it console=True",
}


class BootFile(NamedTuple):
    key_for_the_console: str = ""  # To hold at plug-in.
    key_for_the_drive: str = ""
    is_a_boot_keyboard: bool = False  # For a BIOS. Beside a console, that ends in safe mode.


def try_the_boot_file(simulator: Simulator, spelt: list[str]) -> BootFile:
    usual = simulator.usb.chip.options
    chip, fault = simulator.usb.run_boot_file(with_a_key_held=True)
    held, key = chip.options, "" if fault else _key_that_it_reads(simulator, chip, spelt)
    return BootFile(
        key * (held.console and not held.boot_device),
        key * (held.shows_the_drive and not usual.shows_the_drive),
        bool(usual.boot_device),
    )


def _key_that_it_reads(simulator: Simulator, boot_chip: Chip, spelt: list[str]) -> str:
    """The switch between a pin that boot.py reads and one that it drives, or on that pin alone."""
    pins = {*boot_chip.pins_read, *boot_chip.levels}
    for slot in range(len(simulator.keys)):
        wires = simulator.usb.pins_of(simulator.usb.keyboard.coord_mapping[slot])
        if wires and set(wires) <= pins and set(wires) & set(boot_chip.pins_read):
            return legend(simulator, slot, spelt)
    if not boot_chip.pins_read:
        return "the key that boot.py checks"
    return f"the key or button on {' and '.join(sorted(pins))}"


def how_to_get_the_console(volume: Volume, boot_file: BootFile) -> str:
    edit = _edit_that_keeps_it(volume)
    if boot_file.is_a_boot_keyboard:
        edit += (
            ", and also set boot_device=0, or CircuitPython stops in safe mode and nothing types. "
            "A BIOS may then miss the keyboard"
        )
    if boot_file.key_for_the_console:
        return (
            f"to play, hold {boot_file.key_for_the_console} while you plug the keyboard in, and "
            f"run `kmk-mines watch`. To have the console always: {edit}"
        )
    return edit


def _edit_that_keeps_it(volume: Volume) -> str:
    name = next(filter(volume.find, BOOT_FILES), BOOT_FILES[0])
    for number, line in enumerate(code_of(volume.read(name) or b"").split("\n"), 1):
        for pattern, edit in _EDITS.items():
            if re.search(pattern, line):
                return f"in {Place(name, number)}, {edit}"
    return f"let {name} keep the console on"
