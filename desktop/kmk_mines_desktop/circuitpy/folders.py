"""Reads a folder that is on a drive, or is meant for one."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

SWAP_FILE = ".crswap"  # Chromium adds this to the name of a file while it writes.
_LITTER = re.compile(rf"^\._|^\.DS_Store|\{SWAP_FILE}$")


def read_folder(folder: Path) -> dict[str, bytes]:
    """Without the caches and hidden files that a desktop leaves behind."""
    return dict(_files_under(str(folder), "")) if folder.is_dir() else {}


def _files_under(folder: str, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_dir(follow_symlinks=False) and entry.name != "__pycache__":
            yield from _files_under(entry.path, f"{prefix}{entry.name}/")
        elif entry.is_file() and not _LITTER.search(entry.name):
            with open(entry, "rb") as file:
                yield prefix + entry.name, file.read()


def inside(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}
