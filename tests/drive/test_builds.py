"""Which form of the module a drive gets, and the ways from one form to another."""

import subprocess
import sys
from itertools import product

import pytest

from kmk_mines.shared.sheet import PICTURE_BYTES, RECORD_BYTES, open_sheet
from kmk_mines_desktop.builder.compiler import compile_files
from kmk_mines_desktop.builder.module import (
    Build,
    can_compile_for,
    module_files,
)
from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.circuitpy.versions import version_in
from kmk_mines_desktop.errors import UserError

from .drives import (
    BOOT_LOG,
    command,
    contents,
    edit,
    new_drive,
    plug_in,
    pretend_an_earlier_release,
    succeed,
    types,
    write,
)

NEVER_COMPILED = ["__init__.py", "placeholder.py"]
LOOKS = list(product(range(3, 21), range(5), range(6)))  # Each page, theme and language.


def ending_in(suffix, folder):
    return sorted(name for name in read_folder(folder) if name.endswith(suffix))


def put_on(drive, version):
    write(drive, {"boot_out.txt": BOOT_LOG.format(version)})


@pytest.mark.parametrize("version", ["8.2.9", "9.0.0", "9.2.8", "10.2.1"])
def test_circuitpython_8_to_10_get_compiled_files(stand_in, drive, version):
    if not can_compile_for(version_in(f"CircuitPython {version}".encode())):
        pytest.skip("this system's mpy-cross has no compiler for CircuitPython 8")
    put_on(drive, version)
    header, words = (b"C\x05", "8") if version[0] == "8" else (b"C\x06", "9 and 10")
    assert f"compiled for CircuitPython {words}" in succeed("install", drive)
    assert ending_in(".py", drive / "lib/kmk_mines") == NEVER_COMPILED
    assert (drive / "lib/kmk_mines/resident.mpy").read_bytes()[:2] == header
    assert plug_in(stand_in, drive).start().win().controls["new"] == "Next"


@pytest.mark.parametrize("version, flags", [("11.0.0", []), (None, []), ("9.2.8", ["--source"])])
def test_the_rest_get_sources(drive, version, flags):
    put_on(drive, version) if version else (drive / "boot_out.txt").unlink()
    assert "as sources" in succeed("install", drive, *flags)
    assert (drive / "lib/kmk_mines/resident/module.py").exists()
    assert ending_in(".mpy", drive) == []
    assert "the same as this" in command("doctor", drive).output.replace("not the same", "")


def test_an_upgrade_leaves_no_source_to_hide_a_compiled_file(real_kmk, tmp_path, monkeypatch):
    drive, fresh = new_drive(tmp_path / "old"), new_drive(tmp_path / "fresh")
    with monkeypatch.context() as earlier:
        pretend_an_earlier_release(earlier)
        succeed("install", drive, "--board", "corne", "--no-rehearsal")
    succeed("install", drive)
    succeed("install", fresh, "--board", "corne", "--no-rehearsal")
    assert contents(drive).keys() == contents(fresh).keys()
    assert ending_in(".py", drive / "kmk") == ["keys.py"]


def test_a_copy_by_hand_is_compiled_and_nothing_is_set_aside(drive):
    write(drive, module_files())
    succeed("install", drive)
    assert ending_in(".py", drive / "lib/kmk_mines") == NEVER_COMPILED
    assert not (drive / "kmk_mines.kept").exists()


@pytest.mark.parametrize("version, flags", [("8.2.9", []), ("9.2.8", ["--source"])])
def test_a_compiled_kmk_goes_back_to_sources(real_kmk, tmp_path, version, flags):
    drive = new_drive(tmp_path / "drive")
    succeed("install", drive, "--board", "corne", "--no-rehearsal")
    put_on(drive, version)
    assert ("KMK is not compiled for" in command("doctor", drive).output) == (not flags)
    succeed("install", drive, "--no-rehearsal", *flags)
    assert ending_in(".mpy", drive / "kmk") == []
    assert (drive / "kmk/kmk_keyboard.py").exists()


def test_the_doctor_says_that_sources_do_not_fit_a_shipped_board(real_kmk, tmp_path):
    drive = new_drive(tmp_path / "drive")
    succeed("install", drive, "--board", "split42", "--source", "--no-rehearsal")
    status, output = command("doctor", drive)
    assert status == 1 and "does not fit this board's RAM" in output


def test_the_doctor_sees_files_compiled_for_another_circuitpython(stand_in, drive):
    succeed("install", drive)
    put_on(drive, "8.2.9")
    status, output = command("doctor", drive)
    assert status == 1 and "kmk-mines install" in output
    succeed("install", drive)
    assert types(stand_in, drive) and "of another version" not in command("doctor", drive).output


def test_the_doctor_sees_a_source_that_hides_a_compiled_file(drive):
    succeed("install", drive)
    write(drive, {"lib/kmk_mines/menu.py": "# An old one.\n"})
    assert "lib/kmk_mines/menu.py is missing, changed" in command("doctor", drive).output


def test_a_compiled_module_of_another_release_is_not_passed_off_as_ours(drive):
    succeed("install", drive)
    write(drive, {"lib/kmk_mines/menu.mpy": b"C\x06"})
    run = [sys.executable, "-m", "kmk_mines_desktop", "run", "--drive", drive, "-"]
    outcome = subprocess.run(run, input="tap A", capture_output=True, text=True, check=True)
    assert "own copy stands in" in outcome.stderr


def test_a_file_that_does_not_compile_is_named():
    with pytest.raises(UserError, match="cannot compile kmk/hid.py .SyntaxError.*--source"):
        compile_files({"kmk/hid.py": b"def ("})


@pytest.mark.parametrize("board, has_keycaps", [("corne", False), ("split42", True)])
def test_only_keycap_displays_get_pictures(real_kmk, tmp_path, board, has_keycaps):
    drive = new_drive(tmp_path / "drive")
    succeed("install", drive, "--board", board, "--no-rehearsal")
    size = sum(map(len, read_folder(drive / "lib/kmk_mines/data").values()))
    assert (size > 100_000) == has_keycaps
    assert "up to date" in succeed("install", drive, "--no-rehearsal")


def test_the_sheet_without_pictures_has_every_colour_and_text(tmp_path, monkeypatch):
    def entries(for_keycaps):
        data = module_files(Build(False, for_keycaps))
        file = write(tmp_path, {"sheet": data["lib/kmk_mines/data/screens.sheet"]}) / "sheet"
        monkeypatch.setattr("kmk_mines.shared.sheet.open_data", lambda name: file.open("rb"))
        sheet, content = open_sheet("screens"), file.read_bytes()
        with sheet.file:
            for mode, theme, language in LOOKS:
                sheet.turn(bytes([mode, *bytes(12), theme, language]))
                for face in range(sheet.count):
                    at = sheet.places[face] * 8 + PICTURE_BYTES
                    yield content[at : at + RECORD_BYTES - 2], sheet.text(face)

    assert list(entries(False)) == list(entries(True))


@pytest.mark.parametrize(
    ("more", "has_pictures"),
    [
        ("keycap_colour = 'polykybd grey'\ndef build_keyboard(): pass", False),
        ("from kmk_mines import Mines\nkeyboard.modules.append(Mines(keycaps=False))", False),
        ("from kmk_mines import Mines\nkeyboard.modules.append(Mines(keycaps=open_them))", True),
        ("keyboard.mines_keycaps = open_them", True),
    ],
)
def test_a_keymap_gets_pictures_only_if_it_supplies_keycap_displays(drive, more, has_pictures):
    edit(drive / "main.py", "if __name__", f"{more}\nif __name__")
    succeed("install", drive, "--no-rehearsal")
    assert (drive / "lib/kmk_mines/data/legends.sheet").exists() == has_pictures
