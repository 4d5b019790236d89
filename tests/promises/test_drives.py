"""Drives that a release's own installer made."""

import pytest

from tests.drive.drives import contents, kmk_drive, new_drive, plug_in, succeed, types
from tests.releases import install_a_release


def upgrade(release, drive, *flags):
    install_a_release(release, drive, *flags)
    [its_module] = drive.glob("lib/kmk_mines/module.*")  # Which this release does not have.
    succeed("install", drive)
    assert not its_module.exists()
    assert not (drive / "kmk_mines.kept").exists()
    assert "up to date" in succeed("install", drive, "--no-rehearsal")


@pytest.mark.parametrize("flags", [(), ("--layout", "corne")])
def test_an_own_keymap_is_upgraded_and_uninstalled(real_kmk, release, tmp_path, flags):
    drive = kmk_drive(tmp_path / "drive", real_kmk)
    before = contents(drive)
    upgrade(release, drive, *flags)
    assert types(real_kmk, drive)
    assert plug_in(real_kmk, drive).start().win().controls["new"] == "Next"
    succeed("uninstall", drive)
    assert contents(drive) == before


@pytest.mark.parametrize("board", ["split72", "split42", "corne"])
def test_a_shipped_board_is_upgraded_and_uninstalled(real_kmk, release, tmp_path, board):
    drive = new_drive(tmp_path / "drive")
    before = contents(drive)
    upgrade(release, drive, "--board", board, "--side", "left", "--kmk", real_kmk.folder)
    assert types(real_kmk, drive)
    assert plug_in(real_kmk, drive).start().win().controls["new"] == "Next"
    succeed("uninstall", drive)
    assert contents(drive) == before


def test_one_that_was_never_upgraded_is_uninstalled(real_kmk, release, tmp_path):
    drive = kmk_drive(tmp_path / "drive", real_kmk)
    before = contents(drive)
    install_a_release(release, drive, "--layout", "corne")
    succeed("uninstall", drive)
    assert contents(drive) == before
