"""Earlier commits of KMK, taken from the history of the checkout."""

from kmk_mines_desktop.sim.kmk_source import KmkSource
from tests.history import extract

# February and August 2023, and February, August and December 2024.
COMMITS = ("88c3616b", "642dbff3", "b0f20e7d", "5fccee71", "9271a9a0")


def kmk_at(commit, real_kmk, folder):
    return KmkSource(extract(real_kmk.folder.parent, commit, ["kmk"], folder, "KMK") / "kmk")
