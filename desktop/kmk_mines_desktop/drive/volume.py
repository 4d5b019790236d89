"""A mounted CIRCUITPY drive, or a copy of one. Like FAT, it is blind to letter case."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.circuitpy.letter_case import find_in
from kmk_mines_desktop.circuitpy.source_text import code_of
from kmk_mines_desktop.circuitpy.versions import BOOT_LOG, ENTRY_FILES, Version, version_in
from kmk_mines_desktop.errors import UserError

_NOT_THE_KEYMAP = ("kmk", "kmk_mines")
_BACKUP = re.compile(r"(code|main)\.[\w.]+\.bak\d*", re.IGNORECASE)
_IMPORT = re.compile(r"(?:\bfrom[ \t]+([\w.]+)[ \t]+)?\bimport\b[ \t]*(\([^)]*|.*)")


class Volume:
    def __init__(self, root: Path) -> None:
        self.root = root
        # Each file as it was first read or last written, so that no later edit is replaced.
        self.known: dict[str, bytes | None] = {}

    def find(self, name: str) -> Path | None:
        return find_in(self.root, name)

    def place(self, name: str) -> Path:
        """Where this file is, or would be."""
        path = PurePosixPath(name)
        return self.find(name) or self.place(str(path.parent)) / path.name

    def read(self, name: str) -> bytes | None:
        path = self.find(name)
        content = path.read_bytes() if path and path.is_file() else None
        self.known.setdefault(name.lower(), content)
        return content

    def files_in(self, folder: str) -> dict[str, bytes]:
        path = self.find(folder)
        files = read_folder(path) if path and path.is_dir() else {}
        for name, content in files.items():
            self.known.setdefault(f"{folder}/{name}".lower(), content)
        return files

    def require_unchanged(self, name: str) -> None:
        """This file, or all that is known in this folder."""
        name = name.lower()
        for inner in [n for n in self.known if n == name or n.startswith(f"{name}/")]:
            if self.read(inner) != self.known[inner]:
                raise UserError(
                    f"{self.place(inner)} has changed since it was read, and is left as it is "
                    "now. Run the command again"
                )

    def forget(self, name: str) -> None:
        """After a change of our own."""
        name = name.lower()
        self.known = {n: c for n, c in self.known.items() if not f"{n}/".startswith(f"{name}/")}

    def folders_in(self, folder: str) -> list[str]:
        path = self.place(folder)
        return [inner.relative_to(path).as_posix() for inner in path.rglob("*") if inner.is_dir()]

    def files_like(self, pattern: str, folder: str = ".") -> list[str]:
        path = self.place(folder)
        return sorted(p.relative_to(path).as_posix() for p in path.rglob(pattern) if p.is_file())

    def unused_name(self, name: str, content: bytes) -> str:
        """For a copy: this name or a numbered one, where nothing else would be overwritten."""
        candidate, number = name, 1
        while self.find(candidate) and self.read(candidate) not in (content, b""):
            number += 1
            candidate = f"{name}{number}"
        return candidate

    @property
    def entry_files(self) -> list[str]:
        """CircuitPython runs the first, and ignores the rest."""
        return [path.name for path in map(self.find, ENTRY_FILES) if path and path.is_file()]

    @property
    def backups(self) -> list[str]:
        """Of an entry file, the latest first."""
        paths = [path for path in self.root.iterdir() if _BACKUP.fullmatch(path.name)]
        return [p.name for p in sorted(paths, key=lambda p: (len(p.name), p.name), reverse=True)]

    @property
    def circuitpython(self) -> Version | None:
        return version_in(self.read(BOOT_LOG) or b"")

    def keymap_files(self) -> dict[str, bytes]:
        """The entry file and all that it may import, short of KMK and Mines, and POG's settings."""
        files: dict[str, bytes] = {}
        waiting = [*self.entry_files[:1], "pog.json"]
        while waiting:
            name = waiting.pop(0)
            if name not in files and (content := self.read(name)) is not None:
                files[name] = content
                waiting += _importable(content)
        return files

    def keymap_code(self) -> str:
        """All of those without their comments, to search."""
        return "\n".join(map(code_of, self.keymap_files().values()))


def sidecar_of(name: str) -> str:
    """The 4 KB file that macOS may put beside each file and folder on a FAT drive."""
    folder, slash, last = name.rpartition("/")
    return f"{folder}{slash}._{last}"


def _importable(source: bytes) -> Iterator[str]:
    """Every file that a word of an import could stand for."""
    for package, names in _IMPORT.findall(code_of(source)):
        for word in re.findall(r"[\w.]+", names):
            parts = [part for part in f"{package}.{word}".split(".") if part]
            for depth in range(len(parts) if parts and parts[0] not in _NOT_THE_KEYMAP else 0):
                stem = "/".join(parts[: depth + 1])
                for folder in ("", "lib/"):
                    yield from (f"{folder}{stem}.py", f"{folder}{stem}/__init__.py")


def require_a_drive(volume: Volume) -> None:
    entries = b"".join(volume.read(name) or b"" for name in volume.entry_files)
    if not (volume.find(BOOT_LOG) or entries and (volume.find("kmk") or b"kmk" in entries.lower())):
        raise UserError(
            f"{volume.root} is not a CIRCUITPY drive: it has no {BOOT_LOG}, "
            "and no code.py or main.py that uses KMK"
        )
