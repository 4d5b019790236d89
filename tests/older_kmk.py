"""Earlier commits of KMK, taken from the history of the checkout."""

import subprocess
import zipfile
from io import BytesIO

import pytest

from kmk_mines_desktop.sim.kmk_source import KmkSource

# February and August 2023, and February, August and December 2024.
COMMITS = ("88c3616b", "642dbff3", "b0f20e7d", "5fccee71", "9271a9a0")


def kmk_at(commit, real_kmk, folder):
    command = ["git", "-C", real_kmk.folder.parent, "archive", "--format=zip", commit, "kmk"]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and KMK's history up to {commit}")
    zipfile.ZipFile(BytesIO(archive)).extractall(folder)
    return KmkSource(folder / "kmk")
