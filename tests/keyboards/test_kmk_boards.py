"""The configurations in KMK's own boards/ folder, read from the checkout, with two lines added."""

import re
import shutil

import pytest

from kmk_mines_desktop.paths import SHIPPED
from tests.bot import Bot

# docs/keyboards.md lists them, and is the one place that does.
TABLE = (SHIPPED / "docs/keyboards.md").read_text(encoding="utf-8")
BOARDS = re.findall(r"(?m)^\| `([\w/]+)` \| (\d+) x (\d)[^|]*\| ([^|]+) \| ([^|]+) \|", TABLE)


def test_the_table_is_read():
    assert len(BOARDS) >= 10


@pytest.mark.parametrize(("name", "columns", "rows", "link", "outputs"), BOARDS)
def test_a_game_is_won_on(real_kmk, tmp_path, name, columns, rows, link, outputs):
    drive = shutil.copytree(real_kmk.folder.parent / "boards" / name, tmp_path / "drive")
    entry = next(file for file in (drive / "code.py", drive / "main.py") if file.exists())
    added = "keyboard.modules.append(Mines()); keyboard.keymap[0][0] = kmk.keys.KC.HYPR"
    code = re.sub(r"(?m)^(\s*)keyboard\.go\(", rf"\1{added}\n\g<0>", entry.read_text())
    entry.write_text("import kmk.keys\nfrom kmk_mines import Mines\n" + code)

    with Bot(tmp_path, "--drive", drive, "--kmk", real_kmk.folder) as bot:
        view = bot.start()
        assert (len(view["rows"][0]), len(view["rows"])) == (int(columns), int(rows))
        assert bot.clear_the_board()["controls"]["new"] == "Next"
        assert bot.do("tap hide")["screen"] == "awake"
        assert bot.reports == []
    [summary] = re.findall(r"Mines: .* link, .*", bot.console)
    assert f"{link} link, {columns} x {rows} on {outputs}," in summary
    assert "Traceback" not in bot.console
