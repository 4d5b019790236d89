"""Version 0.1.0, taken from this project's history."""

import os
import subprocess
import sys

from kmk_mines_desktop.paths import SHIPPED
from tests.history import extract

RELEASE = "b52cb73"
_PARTS = (
    *("kmk_mines", "boards", "layouts", "code.py", "settings.toml"),
    *("desktop/kmk_mines_desktop", "docs/settings.md"),
)


def extract_the_release(folder):
    return extract(SHIPPED, RELEASE, _PARTS, folder, "this project")


def run_its_command(release, *arguments):
    """In a process of its own, since its packages have the same names as ours."""
    path = os.pathsep.join(map(str, (release / "desktop", release)))
    command = [sys.executable, "-m", "kmk_mines_desktop", *map(str, arguments)]
    outcome = subprocess.run(
        command, capture_output=True, text=True, cwd=release, env=os.environ | {"PYTHONPATH": path}
    )
    assert outcome.returncode == 0, outcome.stderr
