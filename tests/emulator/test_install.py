"""Drives made by `kmk-mines install`, on real CircuitPython."""

from kmk_mines_desktop.drive import payload
from kmk_mines_desktop.drive.volume import read_folder
from tests.drive.drives import new_drive, succeed, write

from .keyboard import EmulatedKeyboard, each_firmware, needs_emulator
from .test_keyboard import BOOT_MS, LOADING_MS, typed

pytestmark = needs_emulator


def installed(folder, side):
    drive = write(new_drive(folder / side), {"settings.toml": "MINES_IDLE_SECONDS = 1\n"})
    succeed("install", drive, "--board", "split42", "--side", side)
    return read_folder(drive)


@each_firmware
def test_a_new_drive_boots_and_plays(firmware, tmp_path):
    drives = {side: installed(tmp_path, side) for side in ("left", "right")}
    with EmulatedKeyboard(firmware, "split42", drives=drives) as keyboard:
        keyboard.run_until(lambda: keyboard.legend("6,0") == "Y", BOOT_MS)
        keyboard.rig.run(1000 + LOADING_MS)
        keyboard.hold("new", 1200, then=200)
        keyboard.hold("9,1", 80, then=700)
        assert keyboard.rows()[1][9] == "."
        keyboard.hold("hide", 60, then=200)
        keyboard.tap("1,0")
        keyboard.tap("6,0")
        assert typed(keyboard) == [[20], [28]]


@each_firmware
def test_a_keyboard_types_in_the_middle_of_an_upgrade(firmware, tmp_path):
    cut_off = {payload.PLACEHOLDER: payload.placeholder(), "lib/kmk_mines/__init__.py": b"def ("}
    drives = {side: installed(tmp_path, side) | cut_off for side in ("left", "right")}
    with EmulatedKeyboard(firmware, "split42", drives=drives) as keyboard:
        keyboard.usb.set_terminal(True)
        keyboard.run_until(lambda: "until `kmk-mines install`" in keyboard.usb.console, BOOT_MS)
        keyboard.rig.run(500)
        keyboard.tap("1,0")
        keyboard.tap("6,0")
        assert typed(keyboard) == [[20], [28]]
