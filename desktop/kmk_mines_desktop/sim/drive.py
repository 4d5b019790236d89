"""A CIRCUITPY drive as code on the keyboard sees it: read-only, and blind to letter case."""

import errno
import posixpath
from pathlib import Path
from typing import IO, Any

from kmk_mines_desktop.circuitpy.letter_case import Listing, find_in, list_folder
from kmk_mines_desktop.circuitpy.versions import BOOT_LOG, ENTRY_FILES, USUAL, version_in
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.paths import MODULE, SHIPPED, SHORTENED
from kmk_mines_desktop.sim.kmk_source import KmkSource


class Drive:
    """Made of files and folders of this computer, each mounted at a lower-case path."""

    def __init__(self, mounts: dict[str, Path], kmk: KmkSource) -> None:
        self.kmk = kmk
        self._listings: dict[str, Listing] = {}
        self._real_names: dict[str, str] = {}  # Of the built files for which sources stand in.
        self._mounts = {**mounts, "/kmk": kmk.folder}
        self.lacks_module = not any(map(self.find, ("kmk_mines", "kmk_mines.py", "lib/kmk_mines")))
        if self.lacks_module:
            self._mounts["/lib/kmk_mines"] = MODULE
        # We can neither run .mpy files nor look into shortened ones. So their sources run.
        is_built = self._is_compiled() or self._is_shortened()
        self.has_another_release = is_built and not self._mount_our_sources()
        self.lends_libraries = "/" not in mounts  # As `install` would have brought them.
        self.version = version_in(self.read(BOOT_LOG)) or USUAL
        root = mounts.get("/")
        # Then a fault may come from a difference between this KMK and the keyboard's own.
        self.borrows_kmk = not (root and kmk.folder.is_relative_to(root.resolve()))

    @property
    def _module_home(self) -> str:
        return "kmk_mines" if self.find("kmk_mines") else "lib/kmk_mines"

    def _is_compiled(self) -> bool:
        is_hidden = self.find("kmk_mines.py") or self.find(f"{self._module_home}/module.py")
        return bool(self.find(f"{self._module_home}/module.mpy")) and not is_hidden

    def _is_shortened(self) -> bool:
        is_hidden = self.find("kmk_mines.py")
        return self.read(f"{self._module_home}/module.py").endswith(SHORTENED) and not is_hidden

    def _mount_our_sources(self) -> bool:
        """Return False if the built files are not ours."""
        from kmk_mines_desktop.drive import payload  # It needs a compiler, which the site lacks.

        home, shortened = self._module_home, self._is_shortened()
        suffix = ".py" if shortened else ".mpy"
        for_keycaps = bool(self.find(f"{home}/outputs/keycaps{suffix}"))
        ours = payload.module_files(payload.Build(not shortened, for_keycaps, shortened))
        code = {n.removeprefix(f"{payload.MODULE_HOME}/"): ours[n] for n in ours if suffix in n}
        if any(self.read(f"{home}/{name}") != file for name, file in code.items()):
            return False
        for name in code:
            source = name.removesuffix(suffix) + ".py"
            # As on a chip, a .py beside it wins.
            if shortened or not self.find(f"{home}/{source}"):
                self._mounts[f"/{home}/{source}"] = payload.source_file(source)
                self._real_names[f"/{home}/{source}"] = f"/{home}/{name}"
        return True

    def name_on_the_chip(self, path: str) -> str:
        """The module does some things differently when it is compiled."""
        return self._real_names.get(path, path)

    def use_our_module(self) -> None:
        """In place of the drive's, which may be of another version."""
        self._mounts["/kmk_mines"] = MODULE

    @classmethod
    def shipped(cls, kmk: KmkSource) -> "Drive":
        names = ("code.py", "settings.toml", "boards", "layouts")
        return cls({"/lib/kmk_mines": MODULE} | {f"/{n}": SHIPPED / n for n in names}, kmk)

    @classmethod
    def from_folder(cls, folder: Path, kmk: KmkSource) -> "Drive":
        if not folder.is_dir():
            raise UserError(f"--drive: {folder} is not a folder")
        drive = cls({"/": folder}, kmk)
        if not any(map(drive.find, ENTRY_FILES)):
            raise UserError(f"--drive: {folder} has no code.py or main.py")
        return drive

    @property
    def entry_file(self) -> str:
        return next("/" + name for name in ENTRY_FILES if self.find(name))

    def find(self, path: str) -> Path | None:
        path = posixpath.normpath("/" + path.lstrip("/")).lower()
        mount = path
        while mount not in self._mounts:
            if mount == "/":
                return None
            mount = mount.rpartition("/")[0] or "/"
        folder = self._mounts[mount]
        return folder if mount == path else find_in(folder, path[len(mount) :], self._list)

    def look_again(self) -> None:
        """Between boots no file comes or goes, since CircuitPython would reload."""
        self._listings.clear()

    def _list(self, folder: str) -> Listing:
        if folder not in self._listings:
            self._listings[folder] = list_folder(folder)
        return self._listings[folder]

    def read(self, path: str) -> bytes:
        file = self.find(path)
        return file.read_bytes() if file and file.is_file() else b""

    def require(self, path: str) -> Path:
        if found := self.find(path):
            return found
        raise OSError(errno.ENOENT, "No such file/directory", path)

    def open(self, path: str, mode: str = "r", **ignored: object) -> IO[Any]:
        if set(mode) & set("wax+"):
            raise OSError(errno.EROFS, "Read-only filesystem")
        return self.require(path).open(mode, encoding=None if "b" in mode else "utf-8")
