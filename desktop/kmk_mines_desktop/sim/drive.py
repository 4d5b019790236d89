"""A CIRCUITPY drive as code on the keyboard sees it: read-only, and blind to letter case."""

import errno
import posixpath
from pathlib import Path

from kmk_mines_desktop.builder.module import MODULE_HOME, Build, can_compile_for, module_files
from kmk_mines_desktop.circuitpy.label import label_of
from kmk_mines_desktop.circuitpy.letter_case import Listing, find_in, list_folder
from kmk_mines_desktop.circuitpy.versions import BOOT_LOG, ENTRY_FILES, USUAL, version_in
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.paths import MODULE, SHIPPED
from kmk_mines_desktop.sim.kmk_source import KmkSource, find_kmk

_SOURCES = [*MODULE.iterdir()]
_OTHER_RELEASES = ("module.py", "module.mpy", "resident/module.mpy")
_AS_ON_THE_DRIVE = ("__init__.py", "placeholder.py", "data")


class Drive:
    """Made of files and folders of this computer, each mounted at a lower-case path."""

    def __init__(self, mounts: dict[str, Path], kmk: KmkSource) -> None:
        self.kmk = kmk
        self._listings: dict[str, Listing] = {}
        self._mounts = {**mounts, "/kmk": kmk.folder}
        self.lacks_module = not any(map(self.find, ("kmk_mines", "kmk_mines.py", "lib/kmk_mines")))
        if self.lacks_module:
            self._mounts["/lib/kmk_mines"] = MODULE
        self.version = version_in(self.read(BOOT_LOG)) or USUAL
        self.has_another_release = not (self.find("kmk_mines.py") or self._can_run_its_module())
        root = mounts.get("/")
        self.label = label_of(root) if root else "CIRCUITPY"
        # Then a fault may come from a difference between this KMK and the keyboard's own.
        self.borrows_kmk = not (root and kmk.folder.is_relative_to(root.resolve()))

    def _can_run_its_module(self) -> bool:
        """We cannot run .mpy files. So if they are ours, the sources that they come from run."""
        home = "kmk_mines" if self.find("kmk_mines") else "lib/kmk_mines"
        if self.find(f"{home}/resident/module.py"):
            return True
        if not self.find(f"{home}/resident.mpy"):
            return not any(self.find(f"{home}/{name}") for name in _OTHER_RELEASES)
        if not can_compile_for(self.version):
            return False
        build = Build(True, bool(self.find(f"{home}/keycaps.mpy")), self.version < (9,))
        for place, file in module_files(build).items():
            name = place.removeprefix(MODULE_HOME)
            if name.endswith(".mpy") and self.read(home + name) != file:
                return False
        for source in _SOURCES:
            if source.name not in _AS_ON_THE_DRIVE:
                self._mounts[f"/{home}/{source.name}"] = source
        return True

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

    def source_of_compiled(self, stem: str) -> Path | None:
        """For a part of the drive's KMK that is compiled: the same part of another KMK."""
        for end in ("", "/__init__"):
            if self.find(f"{stem}{end}.mpy") and (other := find_kmk()).is_real:
                return find_in(other.folder, f"{stem.removeprefix('/kmk/')}{end}.py")
        return None
