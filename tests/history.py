"""Files as an earlier commit of a checkout had them."""

import subprocess
import zipfile
from io import BytesIO

import pytest


def extract(checkout, commit, paths, folder, project):
    command = ["git", "-C", checkout, "archive", "--format=zip", commit, *paths]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and {project}'s history up to {commit}")
    zipfile.ZipFile(BytesIO(archive)).extractall(folder)
    return folder
