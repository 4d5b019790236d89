"""A save that a release wrote, on a drive that it installed."""

from tests.drive.drives import contents, new_drive, plug_in, succeed
from tests.releases import install_a_release, run_its_python
from tests.saves.helpers import stats

# In the release's own simulator: two wins, a loss, and a theme from the menu.
PLAY = """
import sys
from pathlib import Path
from kmk_mines_desktop.sim.kmk_source import find_kmk
from tests.desk import Desk
desk = Desk(find_kmk(), "split42", save="yes").start().win()
desk.do("wait 1600; tap new; wait 1600").win().do("wait 1600; tap new; wait 1600").lose()
desk.menu("Theme", "Ocean").do("wait 500; tap hide; wait 500")
Path(sys.argv[1]).write_bytes(bytes(desk.nvm))
"""


def test_its_stats_and_choices_count_after_an_upgrade(real_kmk, release, tmp_path):
    drive, nvm = new_drive(tmp_path / "drive"), tmp_path / "nvm"
    before, board = contents(drive), ("--board", "split42", "--side", "left")
    install_a_release(release, drive, *board, "--kmk", real_kmk.folder)
    run_its_python(release, "-c", PLAY, nvm)
    succeed("install", drive)
    desk = plug_in(real_kmk, drive, nvm=nvm.read_bytes()).start()
    assert stats(desk)[:3] == ["2", "1", "2"] and desk.settings["theme"] == "ocean"
    after_a_win = desk.win().do("wait 1100; tap hide").nvm
    assert stats(plug_in(real_kmk, drive, nvm=bytes(after_a_win)).start())[:3] == ["3", "1", "2"]
    succeed("uninstall", drive)
    assert contents(drive) == before
