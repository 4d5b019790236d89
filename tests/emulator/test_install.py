"""Drives made by `kmk-mines install`, on real CircuitPython."""

import re

import pytest

from kmk_mines_desktop.builder.linked import with_source_lines
from kmk_mines_desktop.builder.module import module_files
from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.drive import payload
from kmk_mines_desktop.paths import MODULE, SHIPPED
from tests.desk import HYPER_START
from tests.drive.drives import new_drive, succeed, write

from .keyboard import (
    BOOT_MS,
    LOADING_MS,
    EmulatedKeyboard,
    drive_files,
    each_firmware,
    needs_emulator,
    one_firmware,
)

pytestmark = needs_emulator


def installed(folder, side):
    drive = write(new_drive(folder / side), {"settings.toml": "MINES_IDLE_SECONDS = 1\n"})
    succeed("install", drive, "--board", "split42", "--side", side, "--no-rehearsal")
    return read_folder(drive)


def copied_by_hand(board):
    ours = drive_files(board, {"MINES_IDLE_SECONDS": 1}, source=True)
    return {n: f for n, f in ours.items() if "kmk_mines/" not in n} | module_files()


@each_firmware
def test_a_new_drive_boots_and_plays(firmware, tmp_path):
    drives = {side: installed(tmp_path, side) for side in ("left", "right")}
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
        assert keyboard.typed() == [*HYPER_START[:-1], [20], [28]]


@one_firmware
@pytest.mark.parametrize("ballast", [0, 40_000])
def test_sources_that_do_not_fit_a_shipped_board_leave_it_typing(firmware, ballast):
    files = copied_by_hand("split42")
    files["code.py"] = b"ballast = [bytes(1000) for _ in range(%d)]\n" % (ballast // 1000)
    files["code.py"] += (SHIPPED / "code.py").read_bytes()
    drives = dict.fromkeys(("left", "right"), files)
    with EmulatedKeyboard(firmware, "split42", drives=drives) as keyboard:
        keyboard.run(BOOT_MS)
        keyboard.hold("new", 1200, then=6000)
        assert ballast or "a game needs up to" in keyboard.usb.console
        keyboard.typed()
        keyboard.tap("1,0")
        keyboard.tap("6,0")
        assert keyboard.typed() == [[20], [28]]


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
        assert keyboard.typed() == [[20], [28]]


def says_and_types(firmware, files, words):
    with EmulatedKeyboard(firmware, "split42", files=files) as keyboard:
        keyboard.usb.set_terminal(True)
        keyboard.run_until(lambda: words in keyboard.usb.console, BOOT_MS)
        keyboard.rig.run(2000)  # The words may come before KMK has booted.
        keyboard.tap("1,0")
        return keyboard.typed() == [[20]]


@each_firmware
def test_a_keyboard_types_with_a_module_compiled_for_another_circuitpython(firmware):
    ours = {n: f for n, f in drive_files("split42", {}).items() if "kmk_mines/" in n}
    foreign = {name: b"C\x07" + file[2:] for name, file in ours.items() if name.endswith(".mpy")}
    assert says_and_types(firmware, foreign, "compiled for another version of CircuitPython")


@one_firmware
def test_a_traceback_leads_to_the_line_of_the_source(firmware):
    sheet = {"lib/kmk_mines/data/screens.sheet": b"damaged"}
    with EmulatedKeyboard(firmware, "split42", files=sheet) as keyboard:
        console = with_source_lines(keyboard.rig.run_until("copy kmk_mines again", BOOT_MS))
        keyboard.run(2000)
        keyboard.tap("1,0")
        assert keyboard.typed() == [[20]]
    file, line = re.findall(r'File "kmk_mines/(\S+)", line (\d+)', console)[-1]
    assert ".sheet is damaged" in (MODULE / file).read_text().splitlines()[int(line) - 1]
