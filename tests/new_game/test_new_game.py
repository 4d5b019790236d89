"""Follows "A game" in docs/contributing.md on a copy of the project, and plays the result."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from kmk_mines_desktop.paths import SHIPPED

HERE = Path(__file__).parent


def run_in(project, *arguments, script=""):
    paths = {"PYTHONPATH": os.pathsep.join([str(project / "desktop"), str(project)])}
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(
        command, input=script, env=os.environ | paths, capture_output=True, text=True, cwd=HERE
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_file_its_art_and_one_entry_make_a_game(tmp_path):
    for name in ("kmk_mines", "desktop", "boards", "layouts"):
        shutil.copytree(SHIPPED / name, tmp_path / name)
    for name in ("code.py", "settings.toml"):
        shutil.copy(SHIPPED / name, tmp_path)
    shutil.copy(HERE / "lights_out.py", tmp_path / "kmk_mines/screens")
    shutil.copy(HERE / "lights_out.toml", tmp_path / "desktop/art")
    guide = (SHIPPED / "docs/contributing.md").read_text(encoding="utf-8")
    [entry] = re.findall(r"Entry\(.*", guide.split("## A game")[1])
    catalogue = tmp_path / "kmk_mines/shared/catalogue.py"
    code = catalogue.read_text(encoding="utf-8")
    catalogue.write_text(code.replace(")\nMENU =", f"    {entry}\n)\nMENU ="), encoding="utf-8")
    run_in(tmp_path, "kmk_mines_desktop.sheets")

    start, menu = "wait 1200; hold HYPR 1100", "hold level 400; wait 400"
    choose = "tap 7,2; wait 400"
    script = f"{start}; {menu}; {choose}; tap 7,1; {menu}; tap level; wait 200; show"
    script += f"; tap 7,1; tap 0,0; tap hide; wait 2000; restart; {start}; wait 200; show"
    settings = ["--set", "MINES_IDLE_SECONDS=1", "--set", "MINES_SAVE=yes"]
    arguments = ["kmk_mines_desktop", "run", "--json", *settings, "-"]
    output = run_in(tmp_path, *arguments, script=script.replace("; ", "\n"))
    across_the_gap, after_a_restart = map(json.loads, output.splitlines())
    assert across_the_gap["screen"] == after_a_restart["screen"] == "lights_out"
    assert across_the_gap["rows"][:3] == ["OO.....O......", "O.....OOO.....", ".......O......"]
    assert after_a_restart["controls"]["counter"] == "1"
