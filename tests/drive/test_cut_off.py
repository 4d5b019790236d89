"""The cable is pulled after each write in turn. CircuitPython also reloads at each of them."""

import os
import shutil

import pytest

from kmk_mines_desktop.errors import UserError

from .drives import (
    command,
    contents,
    kmk_drive,
    new_drive,
    pretend_an_earlier_release,
    succeed,
    types,
)


def unrehearsed(arguments):
    """A rehearsal renames files too, on its copy of the drive."""
    return [*arguments, "--no-rehearsal"] if arguments[0] == "install" else arguments


def states_during(monkeypatch, drive, *arguments):
    """A copy of the drive before and after each rename, which is the only way that it changes."""
    copies, rename = [], os.replace
    arguments = unrehearsed(arguments)

    def copy():
        copies.append(drive.with_name(f"{arguments[0]}-{len(copies)}"))
        shutil.copytree(drive, copies[-1], copy_function=link_or_tear)

    def link_or_tear(source, target):
        if source.endswith(".partial"):
            shutil.copyfile(source, target)
            os.truncate(target, os.path.getsize(target) // 2)
        else:
            os.link(source, target)

    def copy_and_rename(source, target):
        copy()
        rename(source, target)

    with monkeypatch.context() as watching:
        watching.setattr(os, "replace", copy_and_rename)
        succeed(*arguments, drive)
    copy()
    return copies


def check_every_cut(monkeypatch, kmk, drive, *arguments, must_type=True):
    """Return how many states there were. Running the command again must finish the job."""
    states = states_during(monkeypatch, drive, *arguments)
    for number, state in enumerate(states):
        assert not must_type or types(kmk, state), state
        if number % 8 == 0 or number > len(states) - 8:
            succeed(*unrehearsed(arguments), state)
            assert contents(state) == contents(drive), state
    return len(states)


def test_an_install_and_an_uninstall(kmk, tmp_path, monkeypatch):
    drive = kmk_drive(tmp_path / "drive", kmk)
    assert check_every_cut(monkeypatch, kmk, drive, "install", "--layout", "corne") > 60
    assert check_every_cut(monkeypatch, kmk, drive, "uninstall") > 4


@pytest.mark.parametrize("home", ["kmk_mines", "lib/kmk_mines"])
def test_an_upgrade(kmk, tmp_path, monkeypatch, home):
    drive = kmk_drive(tmp_path / "drive", kmk)
    with monkeypatch.context() as earlier:
        pretend_an_earlier_release(earlier)
        succeed("install", drive, "--layout", "corne")
    (drive / "lib/kmk_mines").rename(drive / home)
    assert check_every_cut(monkeypatch, kmk, drive, "install") > 8


def test_the_life_of_a_shipped_board(real_kmk, tmp_path, monkeypatch):
    drive, install = new_drive(tmp_path / "first/drive"), ("install", "--board", "split42")
    with monkeypatch.context() as earlier:
        pretend_an_earlier_release(earlier)
        check_every_cut(monkeypatch, real_kmk, drive, *install, must_type=False)
    drive = shutil.copytree(drive, tmp_path / "later/drive")
    assert check_every_cut(monkeypatch, real_kmk, drive, *install) > 8
    check_every_cut(monkeypatch, real_kmk, drive, "uninstall", must_type=False)


def test_without_the_placeholder_an_upgrade_would_stop_the_typing(stand_in, tmp_path, monkeypatch):
    drive = kmk_drive(tmp_path / "drive")
    with monkeypatch.context() as earlier:
        pretend_an_earlier_release(earlier)
        succeed("install", drive)
    state = states_during(monkeypatch, drive, "install", "--source")[5]
    assert "cut off" in command("doctor", state).output
    (state / "kmk_mines.py").unlink()
    with pytest.raises(UserError, match="does not boot"):
        types(stand_in, state)
