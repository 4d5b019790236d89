"""The releases that users have, taken from this project's history."""

import os
import subprocess
import sys

from kmk_mines_desktop.paths import SHIPPED
from tests.history import extract

RELEASES = ("b52cb73", "a985b6d")
_PARTS = (
    *("kmk_mines", "boards", "layouts", "code.py", "settings.toml"),
    *("desktop/kmk_mines_desktop", "docs/settings.md", "tests"),
)


def extract_a_release(commit, folder):
    return extract(SHIPPED, commit, _PARTS, folder, "this project")


def install_a_release(release, drive, *flags):
    """Where it can rehearse, that only takes time."""
    can_rehearse = (release / "desktop/kmk_mines_desktop/doctor/rehearsal.py").exists()
    run_its_command(release, "install", drive, *flags, *["--no-rehearsal"] * can_rehearse)


def run_its_command(release, *arguments):
    run_its_python(release, "-m", "kmk_mines_desktop", *arguments)


def run_its_python(release, *arguments):
    """In a process of its own, since its packages have the same names as ours."""
    path = os.pathsep.join(map(str, (release / "desktop", release)))
    command = [sys.executable, *map(str, arguments)]
    outcome = subprocess.run(
        command, capture_output=True, text=True, cwd=release, env=os.environ | {"PYTHONPATH": path}
    )
    assert outcome.returncode == 0, outcome.stderr
