"""Finds the KMK to run: a real one if there is one, otherwise the stand-in."""

import os
from dataclasses import dataclass
from pathlib import Path

from kmk_mines_desktop.circuitpy.letter_case import find_in
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.paths import STAND_IN

HOW_TO_GET = (
    "clone https://github.com/KMKfw/kmk_firmware to ~/.cache/kmk-mines/kmk, or name it with --kmk"
)


@dataclass(frozen=True)
class KmkSource:
    folder: Path  # The `kmk` package itself.

    @property
    def is_real(self) -> bool:
        return self.folder != STAND_IN

    def __str__(self) -> str:
        return f"real KMK from {self.folder}" if self.is_real else "the stand-in for KMK"


def find_kmk(given: Path | None = None, drive: Path | None = None) -> KmkSource:
    if given:
        return _require(given, "--kmk")
    if drive and (found := _package_in(drive, (*places_for_kmk(drive), ""))):
        return found
    if named := os.environ.get("KMK_PATH"):
        return _require(Path(named).expanduser(), "KMK_PATH")
    return _package_in(Path.home() / ".cache" / "kmk-mines" / "kmk") or KmkSource(STAND_IN)


def places_for_kmk(drive: Path) -> list[str]:
    """A keymap can reach any folder through `sys.path`."""
    folders = sorted(path.name for path in drive.glob("[!.$]*") if path.is_dir())
    return ["kmk", "lib/kmk", *(f"{name}/kmk" for name in folders if " " not in name)]


def _require(root: Path, origin: str) -> KmkSource:
    if found := _package_in(root):
        return found
    raise UserError(f"{origin}: {root} is not a KMK checkout (it has no kmk/kmk_keyboard.py)")


def _package_in(root: Path, folders: tuple[str, ...] = ("kmk", "")) -> KmkSource | None:
    for folder in folders:
        if core := find_in(root, f"./{folder}/kmk_keyboard.py"):
            return KmkSource(core.parent.resolve())
    return None
