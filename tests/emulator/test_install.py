"""Drives made by `kmk-mines install`, on real CircuitPython."""

import pytest
from kmk_mines_desktop.drive.shrink import shrink

from kmk_mines_desktop.builder.compiler import compile_files
from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.drive import payload
from tests.drive.drives import new_drive, succeed, write

from .keyboard import EmulatedKeyboard, drive_files, each_firmware, needs_emulator, one_firmware
from .test_keyboard import BOOT_MS, LOADING_MS, typed

pytestmark = needs_emulator


def installed(folder, side, *flags):
    drive = write(new_drive(folder / side), {"settings.toml": "MINES_IDLE_SECONDS = 1\n"})
    succeed("install", drive, "--board", "split42", "--side", side, "--no-rehearsal", *flags)
    return read_folder(drive)


def copied_by_hand(board):
    ours = drive_files(board, {"MINES_IDLE_SECONDS": 1}, source=True)
    return {n: f for n, f in ours.items() if "kmk_mines/" not in n} | payload.module_files()


@each_firmware
@pytest.mark.parametrize("flags", [[], ["--source"]], ids=["compiled", "sources"])
def test_a_new_drive_boots_and_plays(firmware, flags, tmp_path):
    drives = {side: installed(tmp_path, side, *flags) for side in ("left", "right")}
    with EmulatedKeyboard(firmware, "split42", drives=drives) as keyboard:
        keyboard.run_until(lambda: keyboard.legend("6,0") == "Y", BOOT_MS)
        keyboard.rig.run(1000 + LOADING_MS)
        keyboard.hold("new", 1200, then=0)
        keyboard.run_until(lambda: keyboard.face("new") == "New", LOADING_MS)
        keyboard.hold("9,1", 80, then=0)
        keyboard.run_until(lambda: keyboard.rows()[1][9] == ".", LOADING_MS)
        keyboard.hold("hide", 60, then=200)
        keyboard.tap("1,0")
        keyboard.tap("6,0")
        assert typed(keyboard) == [[20], [28]]


@one_firmware
def test_a_copy_by_hand_plays_on_the_shipped_board_with_the_least_room(firmware):
    files = copied_by_hand("split72")
    with EmulatedKeyboard(firmware, drives=dict.fromkeys(("left", "right"), files)) as keyboard:
        keyboard.run_until(lambda: "without the LEDs" in keyboard.usb.console, 2 * BOOT_MS)
        keyboard.rig.run(2000 + LOADING_MS)
        keyboard.hold("7,1", 1200, then=0)
        keyboard.run_until(lambda: keyboard.face("new") == "New", LOADING_MS)
        keyboard.hold("9,1", 80, then=0)
        keyboard.run_until(lambda: keyboard.rows()[1][9] == ".", LOADING_MS)
        keyboard.hold("hide", 60, then=200)
        keyboard.tap("1,1")
        assert typed(keyboard) == [[20]] and "Mines is off" not in keyboard.usb.console


@each_firmware
def test_a_keyboard_with_too_little_ram_for_a_copy_by_hand_types(firmware):
    files = copied_by_hand("split42")
    files["code.py"] = b"ballast = bytearray(20_000)\n" + files["code.py"]
    drives = dict.fromkeys(("left", "right"), files)
    with EmulatedKeyboard(firmware, "split42", drives=drives) as keyboard:
        keyboard.run_until(lambda: "need far less RAM" in keyboard.usb.console, 2 * BOOT_MS)
        keyboard.rig.run(500)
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


def says_and_types(firmware, files, words):
    with EmulatedKeyboard(firmware, "split42", files=files) as keyboard:
        keyboard.usb.set_terminal(True)
        keyboard.run_until(lambda: words in keyboard.usb.console, BOOT_MS)
        keyboard.rig.run(2000)  # The words may come before KMK has booted.
        keyboard.tap("1,0")
        return typed(keyboard) == [[20]]


@each_firmware
def test_a_keyboard_types_with_a_module_compiled_for_another_circuitpython(firmware):
    ours = {n: f for n, f in drive_files("split42", {}).items() if "kmk_mines/" in n}
    foreign = {name: b"C\x07" + file[2:] for name, file in ours.items() if name.endswith(".mpy")}
    assert says_and_types(firmware, foreign, "compiled for another version of CircuitPython")


@one_firmware
@pytest.mark.parametrize(
    "dotted, spelling", [(False, "kmk_mines/app/runner.py"), (True, "kmk_mines.app.runner")]
)
def test_a_traceback_gives_the_line_of_the_source(firmware, dotted, spelling):
    sources, name = payload.code_to_compile(), "app/runner.py"
    line = len(sources[name].splitlines()) + 1
    code = shrink(sources | {name: sources[name] + b"1 / 0\n"})[name]
    broken = compile_files({f"lib/kmk_mines/{name}": code}, dotted)
    assert says_and_types(firmware, broken, f'"{spelling}", line {line}')
