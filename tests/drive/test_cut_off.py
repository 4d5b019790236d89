"""The cable is pulled after each write in turn. CircuitPython also reloads at each of them."""

import os
import shutil
from functools import partial
from pathlib import Path

import pytest

from tests.sweeps import first_of

from .drives import (
    command,
    contents,
    kmk_drive,
    new_drive,
    plug_in,
    pretend_an_earlier_release,
    succeed,
    types,
)


@pytest.fixture(params=first_of([20, 1]))
def check_every_cut(request, monkeypatch):
    return partial(check_the_cuts, monkeypatch, request.param)


def unrehearsed(arguments):
    """A rehearsal renames files too, on its copy of the drive."""
    return [*arguments, "--no-rehearsal"] if arguments[0] == "install" else arguments


def states_during(monkeypatch, drive, *arguments, share=1):
    """A copy of the drive before and after each rename, which is the only way that it changes.

    Of those inside a folder, only one in `share` is taken.
    """
    copies, is_in_the_root, rename = [], [True], os.replace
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
        is_in_the_root.append(Path(source).parent == Path(target).parent == drive)
        if any(is_in_the_root[-2:]) or len(is_in_the_root) % share == 0:
            copy()
        rename(source, target)

    with monkeypatch.context() as watching:
        watching.setattr(os, "replace", copy_and_rename)
        succeed(*arguments, drive)
    copy()
    return copies, len(is_in_the_root)


def check_the_cuts(monkeypatch, share, kmk, drive, *arguments, must_type=True):
    """Return how many states there were. Running the command again must finish the job."""
    states, count = states_during(monkeypatch, drive, *arguments, share=share)
    for number, state in enumerate(states):
        assert not must_type or types(kmk, state), state
        if number % 8 == 0 or number > len(states) - (8 if share == 1 else 3):
            succeed(*unrehearsed(arguments), state)
            assert contents(state) == contents(drive), state
    return count


def test_an_install_and_an_uninstall(kmk, tmp_path, check_every_cut):
    drive = kmk_drive(tmp_path / "drive", kmk)
    assert check_every_cut(kmk, drive, "install", "--layout", "corne") > 30
    assert check_every_cut(kmk, drive, "uninstall") > 4


@pytest.mark.parametrize("home", ["kmk_mines", "lib/kmk_mines"])
def test_an_upgrade(kmk, tmp_path, monkeypatch, check_every_cut, home):
    drive = kmk_drive(tmp_path / "drive", kmk)
    with monkeypatch.context() as earlier:
        pretend_an_earlier_release(earlier)
        succeed("install", drive, "--layout", "corne")
    (drive / "lib/kmk_mines").rename(drive / home)
    assert check_every_cut(kmk, drive, "install") > 8


def test_the_life_of_a_shipped_board(real_kmk, tmp_path, monkeypatch, check_every_cut):
    drive, install = new_drive(tmp_path / "first/drive"), ("install", "--board", "split42")
    with monkeypatch.context() as earlier:
        pretend_an_earlier_release(earlier)
        check_every_cut(real_kmk, drive, *install, must_type=False)
    drive = shutil.copytree(drive, tmp_path / "later/drive")
    assert check_every_cut(real_kmk, drive, *install) > 8
    check_every_cut(real_kmk, drive, "uninstall", must_type=False)


def test_without_the_placeholder_an_upgrade_would_run_two_releases(stand_in, tmp_path, monkeypatch):
    drive = kmk_drive(tmp_path / "drive")
    with monkeypatch.context() as earlier:
        pretend_an_earlier_release(earlier)
        succeed("install", drive)
    state = states_during(monkeypatch, drive, "install", "--source")[0][5]
    assert "cut off" in command("doctor", state).output
    assert "is damaged" not in plug_in(stand_in, state).console
    (state / "kmk_mines.py").unlink()
    assert "is damaged" in plug_in(stand_in, state).console
    assert types(stand_in, state)
