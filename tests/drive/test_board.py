"""`install --board`, from a drive fresh from CircuitPython."""

import shutil

import pytest

from kmk_mines_desktop.sim.settings_file import SettingsFile
from tests.sweeps import first_of

from .drives import (
    contents,
    edit,
    kmk_drive,
    new_drive,
    plug_in,
    pretend_an_earlier_release,
    refuse,
    succeed,
    types,
    write,
)


@pytest.fixture
def drive(real_kmk, tmp_path):
    return new_drive(tmp_path / "CIRCUITPY")


def setting(drive, key):
    return SettingsFile((drive / "settings.toml").read_bytes(), {}).getenv(key)


@pytest.mark.parametrize("board", first_of(["split72", "corne", "split42"], 2))
def test_it_plays_is_healthy_and_comes_off_again(real_kmk, drive, board):
    before = contents(drive)
    assert "--side left" in succeed("install", drive, "--board", board, "--side", "right")
    assert (setting(drive, "MINES_BOARD"), setting(drive, "MINES_SIDE")) == (board, "right")
    assert types(real_kmk, drive)
    assert plug_in(real_kmk, drive).start().win().controls["new"] == "Next"
    assert "No problems" in succeed("doctor", drive)
    assert "up to date" in succeed("install", drive)
    assert "does not type" in succeed("uninstall", drive)
    assert contents(drive) == before


def test_kmk_may_be_a_zip(real_kmk, drive, tmp_path):
    shutil.copytree(real_kmk.folder, tmp_path / "download/kmk_firmware-main/kmk")
    archive = shutil.make_archive(tmp_path / "kmk", "zip", tmp_path / "download")
    succeed("install", drive, "--board", "corne", "--kmk", archive)
    assert (drive / "kmk/modules/split.mpy").exists()
    assert "No problems" in succeed("doctor", drive)


def test_without_kmk_it_says_where_to_get_it(tmp_path, monkeypatch):
    drive = new_drive(tmp_path / "CIRCUITPY")
    monkeypatch.delenv("KMK_PATH", raising=False)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    install = ("install", "--board", "corne")
    assert "KMKfw/kmk_firmware" in refuse(drive, *install)
    assert "not a readable zip" in refuse(drive, *install, "--kmk", drive / "code.py")
    assert "not a KMK checkout" in refuse(drive, *install, "--kmk", drive)
    old = write(tmp_path / "old", {"kmk/kmk_keyboard.py": ""})
    assert "too old" in refuse(drive, *install, "--kmk", old)


def test_it_never_replaces_a_keymap_or_fills_a_wrong_folder(tmp_path):
    install = ("install", "--board", "corne")
    assert "main.py is your own code" in refuse(kmk_drive(tmp_path / "own"), *install)
    assert "not a CIRCUITPY" in refuse(write(tmp_path / "home", {"letter.txt": ""}), *install)


@pytest.mark.parametrize("own", ['WIFI = "x"', "\ufeff# Mine\r\n[table]\r\nA = 1\r\n"])
def test_the_users_settings_stay(drive, own):
    write(drive, {"settings.toml": own})
    succeed("install", drive, "--board", "corne", "--side", "left")
    succeed("install", drive, "--side", "right")
    assert (setting(drive, "MINES_BOARD"), setting(drive, "MINES_SIDE")) == ("corne", "right")
    assert (drive / "settings.toml").read_bytes().endswith(own.lstrip("\ufeff").encode())
    succeed("uninstall", drive)
    assert (drive / "settings.toml").read_bytes() == own.encode()


def test_a_setting_that_disagrees_is_not_overruled(drive):
    write(drive, {"settings.toml": 'MINES_BOARD = "split42"'})
    assert "sets MINES_BOARD" in refuse(drive, "install", "--board", "corne")


def test_an_edited_keymap_survives_an_upgrade_and_an_uninstall(real_kmk, drive, monkeypatch):
    with monkeypatch.context() as earlier:
        pretend_an_earlier_release(earlier)
        succeed("install", drive, "--board", "split42")
    edit(drive / "layouts/split42.py", "def default_keymap", "# Mine.\ndef default_keymap")
    assert "Kept your own layouts/split42.py" in succeed("install", drive)
    assert not (drive / "boards/retired.py").exists()
    assert "The game is off" in succeed("uninstall", drive)
    assert "# Mine." in (drive / "layouts/split42.py").read_text()
    assert types(real_kmk, drive)
    assert plug_in(real_kmk, drive).loop is None
    succeed("install", drive)
    assert plug_in(real_kmk, drive).start().screen == "mines"
