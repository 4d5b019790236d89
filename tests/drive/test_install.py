"""`install` and `uninstall` on a drive that already runs KMK."""

import errno
import shutil
import zipfile
from types import SimpleNamespace

import pytest

from kmk_mines_desktop.builder.bundle import write_bundle
from kmk_mines_desktop.builder.linked import module_sources
from kmk_mines_desktop.builder.module import (
    MODULE_HOME,
)
from kmk_mines_desktop.drive import payload
from kmk_mines_desktop.paths import MODULE, SHIPPED

from .drives import (
    BOOT_LOG,
    KEYMAP,
    SOURCES,
    command,
    contents,
    edit,
    kmk_drive,
    plug_in,
    pretend_an_earlier_release,
    refuse,
    succeed,
    types,
    write,
)


@pytest.mark.parametrize("entry", ["main.py", "code.py", "Main.PY", "code.txt"])
def test_it_installs_plays_and_uninstalls_to_the_last_byte(kmk, tmp_path, entry):
    drive = kmk_drive(tmp_path, kmk, entry=entry)
    before = contents(drive)
    output = succeed("install", drive)
    assert "hold Hyper" in output and "other half" in output
    added = {name for name in contents(drive).keys() - before.keys() if not name.startswith("lib")}
    assert added == {f"{entry}.bak", ".kmk-mines.json", "mines_layout.py"}
    assert (drive / f"{entry}.bak").read_bytes() == KEYMAP
    assert types(kmk, drive)
    assert plug_in(kmk, drive).start().win().controls["new"] == "Next"
    succeed("uninstall", drive)
    assert contents(drive) == before


def test_a_second_run_of_either_changes_nothing(drive):
    for name, answer in ("install", "up to date"), ("uninstall", "nothing to remove"):
        succeed(name, drive)
        after = contents(drive)
        assert answer in succeed(name, drive)
        assert contents(drive) == after


def test_a_dry_run_shows_the_changes_and_makes_none(drive):
    before = contents(drive)
    output = succeed("install", drive, "--dry-run")
    assert "+from kmk_mines import Mines" in output and "add lib/kmk_mines/resident.mpy" in output
    assert contents(drive) == before
    succeed("install", drive)
    before = contents(drive)
    assert "-from kmk_mines import Mines" in succeed("uninstall", drive, "--dry-run")
    assert contents(drive) == before


def test_uninstall_keeps_later_edits(drive):
    write(drive, {"main.py.bak": "an older backup"})
    succeed("install", drive)
    edit(drive / "main.py", "KC.B", "KC.MINES")
    edit(drive / "main.py", "Mines()", "Mines(\n  idle_seconds=9)")
    edited = (drive / "main.py").read_bytes()
    write(drive, {"lib/mine.py": "a = 1", "lib/kmk_mines/notes.txt": "to do"})
    assert "KC.MINES in main.py now does nothing" in succeed("uninstall", drive)
    files = {name: content for name, content in contents(drive).items() if content}
    del files["boot_out.txt"]
    assert files == {
        "main.py": KEYMAP.replace(b"KC.B", b"KC.MINES"),
        "main.py.bak": b"an older backup",
        "main.py.with-mines": edited,
        "lib/mine.py": b"a = 1",
        "kmk_mines.kept/lib/kmk_mines/notes.txt": b"to do",
    }


def test_uninstall_never_removes_what_the_keymap_still_needs(stand_in, drive):
    succeed("install", drive)
    write(drive, {"corne.py": payload.layout_file("corne")})
    edit(drive / "main.py", "import board", "import board, corne")
    assert "corne.py still imports it" in succeed("uninstall", drive)
    assert types(stand_in, drive)
    edit(drive / "main.py", "[Layers(),", "[Mines(), Layers(),")
    edit(drive / "main.py", "import board", "from kmk_mines import Mines\nimport board")
    assert "line 19" in refuse(drive, "uninstall")


def test_an_upgrade_removes_stale_files_and_keeps_the_users(drive, monkeypatch):
    succeed("install", clean := kmk_drive(drive.parent / "clean"))
    with monkeypatch.context() as earlier:
        pretend_an_earlier_release(earlier)
        succeed("install", drive)
    write(drive, {"lib/kmk_mines/grid.py": "my own grid"})
    assert "kmk_mines.kept" in succeed("install", drive)
    assert (drive / "kmk_mines.kept/lib/kmk_mines/grid.py").read_text() == "my own grid"
    assert len(list((drive / "kmk_mines.kept").rglob("*.*"))) == 1
    shutil.rmtree(drive / "kmk_mines.kept")
    assert contents(drive) == contents(clean)


@pytest.mark.parametrize("home", ["kmk_mines", "lib/kmk_mines"])
def test_a_copy_made_by_hand_is_upgraded_and_uninstalled(stand_in, drive, home):
    shutil.copytree(MODULE, drive / home)
    write(drive, {"extras.py": "from kmk_mines import Mines as M\nmodules = [M()]"})
    edit(drive / "main.py", "[Layers(),", "__import__('extras').modules + [Layers(),")
    edit(drive / "main.py", "import board", "import board, extras")
    keymap = (drive / "main.py").read_bytes()
    succeed("install", drive)
    assert (drive / "main.py").read_bytes() == keymap
    assert not (drive / "kmk_mines").exists() and not (drive / "kmk_mines.kept").exists()
    assert plug_in(stand_in, drive).start().screen == "mines"


@pytest.mark.parametrize("first", [(), ("--layout", "kyria")])
def test_a_layout_can_be_chosen_or_changed(stand_in, drive, first):
    before = contents(drive)
    succeed("install", drive, *first)
    succeed("install", drive, "--layout", "Corne")
    assert (drive / "mines_layout.py").read_bytes() == payload.layout_file("corne")
    assert len(plug_in(stand_in, drive).start().rows[0]) == 12
    succeed("uninstall", drive)
    assert contents(drive) == before


def test_every_layout_can_be_chosen():
    assert set(payload.LAYOUTS) == {f.stem for f in SHIPPED.glob("layouts/[a-z]*.py")}


def test_where_it_is_unsure_it_prints_the_lines(drive):
    write(drive, {"main.py": "import kmk_keymap\n"})
    output = succeed("install", drive)
    assert "main.py is unchanged" in output and "keyboard.modules.append(Mines())" in output
    assert (drive / "main.py").read_text() == "import kmk_keymap\n"
    assert (drive / "lib/kmk_mines/resident.mpy").exists()


@pytest.mark.parametrize(
    ("key", "files", "advice"),
    [
        ("KC.X] + [  # KC.HYPR\n", {"unused.py": "KC.HYPR"}, "both Shifts"),
        ("KC.HYPR(KC.X)", {}, "both Shifts"),
        ("KC.MINES", {}, "press its KC.MINES"),
        ("KC.LCTL(KC.LALT(KC.LSFT(KC.LGUI)))", {}, "hold Hyper"),
        ("KC.X", {"board.py": "KC.HYPER"}, "hold Hyper"),
        ("KC.X", {"pog.json": '{"keymap": [["KC.HYPR"]]}'}, "hold Hyper"),
        ("KC.X", {"pog.json": "{}"}, "POG manages this drive"),
        ("KC.X", {"board.py": "\ufeff"}, "board.py has a byte-order mark"),
    ],
)
def test_the_advice_without_a_rehearsal(drive, key, files, advice):
    edit(drive / "main.py", "KC.HYPR", key)
    assert advice in succeed("install", write(drive, files), "--dry-run", "--no-rehearsal")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"boot_out.txt": BOOT_LOG.format("8.1.0")}, "CircuitPython 8.1.0 is too old"),
        ({"kmk/kmk_keyboard.mpy": "", "kmk/keys.mpy": ""}, "KMK is too old"),
        ({"code.py": "print('Hello')"}, "runs code.py, which is no keymap, in place of main.py"),
        ({"main.py": ""}, "has no keymap"),
        ({"lib": "a file"}, "in the way"),
        ({"kmk_mines.py": "mine = 1"}, "would hide the module"),
        ({".kmk-mines.json": '{"format": 2}'}, "a later kmk-mines"),
    ],
)
def test_a_drive_that_will_not_do_is_left_alone(drive, files, cause):
    assert cause in refuse(write(drive, files), "install")


@pytest.mark.parametrize("name", ["install", "uninstall", "doctor"])
def test_a_wrong_folder_is_left_alone(tmp_path, name):
    assert "not a CIRCUITPY drive" in refuse(write(tmp_path, {"main.py": "import os"}), name)
    assert "not a folder" in command(name, tmp_path / "missing").output
    clone = write(tmp_path / "clone", {"code.py": KEYMAP, "pyproject.toml": "", "kmk_mines/a": ""})
    assert "own folder" in refuse(clone, name)


@pytest.mark.parametrize("name", ["", "main.py"])
def test_a_read_only_drive_is_left_alone(drive, name):
    (drive / name).chmod(0o555)
    assert "read-only" in refuse(drive, "install")
    (drive / name).chmod(0o755)


def test_a_full_drive_is_left_alone_and_an_upgrade_needs_little_room(drive, monkeypatch):
    with monkeypatch.context() as earlier:
        pretend_an_earlier_release(earlier)
        succeed("install", drive)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=80 * 1024))
    assert "80 KB are free" in refuse(kmk_drive(drive.parent / "other"), "install")
    succeed("install", drive)


def test_a_write_that_fails_is_reported(stand_in, drive, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr("os.fsync", fail)
    before = contents(drive)
    status, output = command("install", drive)
    assert (status, contents(drive)) == (2, before)
    assert "Input/output error" in output


@pytest.mark.parametrize("record", ["", "[]", '{"format": 1, "files": 3}', '{"format": "1"}'])
def test_a_damaged_record_loses_nothing(drive, record):
    succeed("install", drive)
    succeed("uninstall", write(drive, {".kmk-mines.json": record}))
    assert (drive / "main.py").read_bytes() == (drive / "main.py.bak").read_bytes() == KEYMAP


def test_the_mounted_drive_is_found(drive, tmp_path, monkeypatch):
    mounts = [tmp_path]
    monkeypatch.setattr(
        "psutil.disk_partitions", lambda: [SimpleNamespace(mountpoint=m) for m in mounts]
    )
    assert "found no CIRCUITPY drive" in command("install").output
    mounts.append(drive)
    assert f"Drive: {drive}" in succeed("install")
    mounts.append(kmk_drive(tmp_path / "CIRCUITPY1"))
    assert "name the drive" in command("install").output


def test_the_zip_holds_the_module_and_a_readme_and_plays(stand_in, drive, tmp_path):
    with zipfile.ZipFile(write_bundle(tmp_path / "dist")) as bundle:
        [readme] = [name for name in bundle.namelist() if not name.startswith("lib/kmk_mines/")]
        assert readme == "README-kmk-mines.txt" and b"append(Mines())" in bundle.read(readme)
        assert not any("pycache" in name for name in bundle.namelist())
        bundle.extractall(drive)
    edit(drive / "main.py", "\tkeyboard.go", "\tkeyboard.modules.append(Mines())\n\tkeyboard.go")
    edit(drive / "main.py", "import board", "from kmk_mines import Mines\nimport board")
    assert plug_in(stand_in, drive).start().screen == "mines"


def test_an_upgrade_of_the_largest_file_needs_no_room_for_two(drive, monkeypatch):
    edit(drive / "main.py", "keyboard.keymap", "keyboard.mines_keycaps = None\nkeyboard.keymap")
    files = module_sources()
    largest = max(files, key=lambda name: len(files[name]))
    with monkeypatch.context() as earlier:
        other = files[largest][:-1] + b"?"
        earlier.setattr(SOURCES, lambda: files | {largest: other})
        succeed("install", drive)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=80 * 1024))
    succeed("install", drive)
    assert (drive / MODULE_HOME / largest).read_bytes() == files[largest]
