"""A mines_layout.py that a release wrote, or that its owner did."""

import pytest

from tests.drive.drives import contents, edit, kmk_drive, plug_in, succeed, types
from tests.releases import RELEASES, install_a_release, run_its_command, run_its_python
from tests.shapes.keyboards import TWO_LINES, rows_of, staggered
from tests.shapes.pupil import scrambled, shuffled

# The first release could neither work a layout out nor be taught one.
with_setup = pytest.mark.parametrize("release", RELEASES[1:], indirect=True)
TEACH = """
import sys
from pathlib import Path
from kmk_mines_desktop.sim.kmk_source import find_kmk
from tests.shapes.test_setup import Pupil
Pupil(find_kmk(), Path(sys.argv[1])).teach_the_grid({rows}).tap_what_lights({chains}).press("save")
"""


def without_mines(drive):
    edit(drive / "code.py", TWO_LINES, "")
    return contents(drive)


def grid_of(desk):
    return [list(row) for row in rows_of(desk)]


def play_and_win(desk):
    """In a terminal, whatever keys would start it."""
    desk.loop.request_start()
    return desk.do("wait 600").win().controls["new"] == "Next"


def test_one_that_its_owner_has_edited_counts_and_stays(real_kmk, release, tmp_path):
    drive = kmk_drive(tmp_path / "drive", real_kmk)
    before = contents(drive)
    install_a_release(release, drive, "--layout", "corne")
    edit(drive / "mines_layout.py", "(36, 37, 40, 41)", "(38, 37, 40, 39)")
    edited = (drive / "mines_layout.py").read_bytes()
    succeed("install", drive)
    desk = plug_in(real_kmk, drive)
    assert list(desk.grid.controls) == [38, 37, 40, 39] and play_and_win(desk)
    succeed("uninstall", drive)
    assert contents(drive) == before | {"mines_layout.py": edited} and types(real_kmk, drive)


@with_setup
def test_one_that_install_worked_out_keeps_its_grid_and_goes(real_kmk, release, tmp_path):
    drive, _, slots = shuffled(tmp_path / "drive", staggered(), listing="rows")
    before = without_mines(drive)
    run_its_command(release, "install", drive)
    assert (drive / "mines_layout.py").read_bytes().startswith(b"# Worked out")
    succeed("install", drive)
    desk = plug_in(real_kmk, drive)
    assert grid_of(desk) == [row[:12] for row in slots[:4]] and play_and_win(desk)
    succeed("uninstall", drive)
    assert contents(drive) == before


@with_setup
def test_one_that_setup_was_taught_counts_and_stays(real_kmk, release, tmp_path):
    drive, _, rows, chains = scrambled(tmp_path / "drive")
    before = without_mines(drive)
    install_a_release(release, drive, "--source")
    run_its_python(release, "-c", TEACH.format(rows=rows, chains=chains), drive)
    taught = (drive / "mines_layout.py").read_bytes()
    succeed("install", drive)
    desk = plug_in(real_kmk, drive)
    assert (grid_of(desk), list(desk.grid.controls)) == (rows[:3], rows[3]) and play_and_win(desk)
    assert desk.loop.found.leds[rows[0][0]] == chains["left"].index(rows[0][0])
    succeed("uninstall", drive)
    assert contents(drive) == before | {"mines_layout.py": taught}
