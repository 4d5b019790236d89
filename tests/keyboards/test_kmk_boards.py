"""Every configuration in KMK's own boards/ folder, through `install` alone."""

import json
import re
import shutil

import pytest

from kmk_mines_desktop.paths import SHIPPED
from kmk_mines_desktop.sim.kmk_source import find_kmk
from tests.bot import Bot
from tests.desk import F18
from tests.drive.drives import command
from tests.sweeps import sampled

FOLDER = find_kmk().folder.parent / "boards"
ENTRIES = [*FOLDER.rglob("main.py"), *FOLDER.rglob("code.py")]
BOARDS = sorted({entry.parent.relative_to(FOLDER).as_posix() for entry in ENTRIES})
# docs/keyboards.md lists those that play, and is the one place that does.
TABLE = (SHIPPED / "docs/keyboards.md").read_text(encoding="utf-8")
GRIDS = {
    name: grid
    for grid, names in re.findall(r"(?m)^\| (\d+ x \d) \| (`.*) \|$", TABLE)
    for name in re.findall(r"`([^`]+)`", names)
}


def test_the_table_names_real_configurations(real_kmk):
    assert len(GRIDS) >= 33 and GRIDS.keys() <= set(BOARDS)


def start_as_advised(bot, verdict, report):
    keys = report["start_keys"] or re.findall(r"(?:then hold|which is on) ([A-Z]+)\b", verdict)
    if not report["start"]:
        assert "press Play" in verdict
        return bot.press_play()
    steps = [step for key in keys for step in (f"down {key}", "wait 400")]
    return bot.do("wait 1300", *steps, "wait 1100", *(f"up {key}" for key in keys), "wait 400")


@pytest.mark.parametrize("name", sampled(BOARDS, 8))
def test_one_that_boots_and_has_a_grid_is_won(real_kmk, tmp_path, name):
    drive = shutil.copytree(FOLDER / name, tmp_path / "drive")
    (drive / "boot_out.txt").write_text("Adafruit CircuitPython 9.2.8")
    status, output = command("install", drive)
    assert status == 2 * ("too small" in output), output
    grid = re.search(r"The grid, (\d+ x \d):", output)
    assert (grid and grid[1]) == GRIDS.get(name), output
    if not grid:
        assert re.search("too small|cannot run this keymap", output), output
        return
    report = json.loads(command("doctor", drive, "--json").output)
    bot = Bot("--drive", drive)
    assert start_as_advised(bot, output, report)["screen"] == "mines"
    assert all(usage >= 224 or usage == F18 for report in bot.reports for usage in report)
    bot.reports.clear()
    assert bot.clear_the_board()["controls"]["new"] == "Next"
    assert bot.do("tap hide")["screen"] == "awake"
    assert bot.reports == []
    assert "Traceback" not in bot.console
