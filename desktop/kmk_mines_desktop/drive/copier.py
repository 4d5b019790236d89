"""Plans the writing of our files, and keeps the record that tells them from the user's."""

from copy import deepcopy
from functools import cache
from pathlib import PurePosixPath

from kmk_mines_desktop.builder.compiler import compile_files
from kmk_mines_desktop.builder.module import (
    BUILDS,
    MODULE_HOME,
    Build,
    module_files,
)
from kmk_mines_desktop.circuitpy.folders import SWAP_FILE, inside
from kmk_mines_desktop.drive import payload
from kmk_mines_desktop.drive.payload import MODULE_ENTRY, PLACEHOLDER
from kmk_mines_desktop.drive.plan import Job, Move, Plan, Prune, Remove, Step, Write
from kmk_mines_desktop.drive.record import RECORD_FILE, Record, read_record
from kmk_mines_desktop.drive.volume import Volume, sidecar_of
from kmk_mines_desktop.errors import UserError

_LARGE_FILE = 32 * 1024  # A Pico's drive has no room for such a file twice.
_KEPT = "kmk_mines.kept"
_NOTING = "Record which files are ours"
_IN_THE_ROOT = "kmk_mines"  # Where a copy made by hand works too.


class Copier:
    def __init__(self, volume: Volume, build: Build) -> None:
        self.build = build
        self.volume = volume
        self.plan = Plan(volume)
        record = read_record(volume)
        self.record = record or Record()
        if not record and volume.read(RECORD_FILE):  # At worst, more is kept than need be.
            self.plan.notes.append(f"{RECORD_FILE} was damaged, so no file counted as ours.")
        self._outcomes: dict[str, bytes | None] = {}

    @property
    def compiles_other_code(self) -> bool:
        """KMK and Adafruit's libraries, which the compiler for CircuitPython 8 cannot read."""
        return self.build.compiled and not self.build.for_version_8

    def write(self, name: str, content: bytes) -> Write:
        """A file that is ours for as long as the user leaves it alone."""
        self.record.claim(name, content)
        self._outcomes[name] = content
        for folder in map(str, PurePosixPath(name).parents):
            is_known = folder in self.record.folders or folder.startswith(MODULE_HOME)
            if not is_known and not self.volume.find(folder):
                self.record.folders.append(folder)
        return Write(name, content)

    def remove(self, name: str) -> Remove:
        self._outcomes[name] = None
        return Remove(name)

    def back_up(self, name: str, content: bytes) -> str:
        backup = self.volume.unused_name(f"{name}.bak", content)
        if self.volume.read(backup) != content:
            self.plan.add(f"Back up {name} as {backup}", self.write(backup, content))
        return backup

    def offer(self, title: str, files: dict[str, bytes], stale_in: str = "") -> None:
        """Write these files, except where the user has a version of their own."""
        steps: list[Step] = []
        # New files go first, since the new form of an old one may import them.
        for name in sorted(files, key=lambda name: self.volume.find(name) is not None):
            steps += self._offer(name, files[name])
        for name in self.record.files if stale_in else ():
            is_stale = name.startswith(f"{stale_in}/") and name not in files
            if is_stale and self.record.owns(name, self.volume.read(name)):
                steps.append(self.remove(name))
        self.plan.add(title, *steps)

    def offer_code(self, title: str, sources: dict[str, bytes]) -> None:
        """Compiled, where the module is and it can be. Our copy in the other form goes."""
        compiled = compile_files(sources) if self.compiles_other_code else {}
        steps: list[Step] = []
        for name, source in sources.items():
            twin = name.removesuffix("py") + "mpy"
            new, old = (twin, name) if twin in compiled else (name, twin)
            if self.record.owns(old, self.volume.read(old)):
                steps += [*self._offer(new, compiled.get(new, source)), self.remove(old)]
            elif not self.volume.find(old):
                steps += self._offer(new, compiled.get(new, source))
        self.plan.add(title, *steps)

    def _offer(self, name: str, content: bytes) -> list[Step]:
        present = self.volume.read(name)
        if present == content:
            if name.lower() in self.record.files:
                self._outcomes[name] = content
        elif present is None or self.record.owns(name, present):
            return [self.write(name, content)]
        else:
            self.plan.notes.append(f"Kept your own {name}.")
        return []

    def copy_module(self) -> None:
        """The placeholder hides the folder meanwhile, so that no mix of versions ever runs."""
        volume, wanted = self.volume, module_files(self.build)
        folders = self.module_folders()
        present = inside(MODULE_HOME, volume.files_in(folders[0]) if folders else {})
        present = {name.lower(): content for name, content in present.items()}
        steps: list[Step] = []
        if _IN_THE_ROOT in folders:
            steps += [*map(Remove, folders[1:]), Move(_IN_THE_ROOT, MODULE_HOME)]
        self.keep_foreign_files()
        steps += [self.remove(name) for name in present if name not in wanted]
        inner = volume.folders_in(folders[0]) if folders else []
        stale = {f"{MODULE_HOME}/{name.lower()}" for name in inner} - _folders_of(wanted)
        steps += map(Prune, sorted(stale, reverse=True))
        for name, content in wanted.items():
            if present.get(name) != content:
                steps += [Remove(name)] * (len(present.get(name, b"")) > _LARGE_FILE)
                steps.append(self.write(name, content))
        self._outcomes |= wanted
        if steps or volume.find(PLACEHOLDER):
            self.plan.add(
                f"{'Upgrade' if folders else 'Copy the module to'} {MODULE_HOME}, {self.build}",
                Write(PLACEHOLDER, payload.placeholder()),
                *steps,
                Remove(PLACEHOLDER),
            )

    def module_folders(self) -> list[str]:
        """In the order in which CircuitPython looks."""
        present = self.volume.read(PLACEHOLDER)
        if present is not None and not payload.is_a_placeholder(present):
            raise UserError(f"{self.volume.place(PLACEHOLDER)} would hide the module: rename it")
        return [name for name in (_IN_THE_ROOT, MODULE_HOME) if self.volume.find(name)]

    def keep_foreign_files(self) -> None:
        """Set aside whatever in the module's folder may be the user's work."""
        steps = []
        shipped = cache(_files_of_every_build)  # Seldom needed, and it takes seconds.
        for folder in self.module_folders():
            for name, content in self.volume.files_in(folder).items():
                home = f"{MODULE_HOME}/{name.lower()}"
                if home == MODULE_ENTRY and payload.is_a_placeholder(content):
                    continue
                if not self.record.owns(home, content) and (home, content) not in shipped():
                    copy = self.volume.unused_name(f"{_KEPT}/{folder}/{name}", content)
                    steps.append(Write(copy, content))
        self.plan.add(f"Keep the module's changed and unknown files in {_KEPT}", *steps)
        if steps:
            self.plan.notes.append(f"Delete {_KEPT} if nothing in it is your own work.")

    def finish(self) -> Plan:
        """The record goes first, so that after a cut it still knows every file of ours."""
        self._remove_litter()
        settled = deepcopy(self.record)
        gone = {name: None for name in settled.files if not self.volume.find(name)}
        for name, content in (gone | self._outcomes).items():
            settled.settle(name, content)
        written = self.volume.read(RECORD_FILE)
        if self.plan.jobs and written != self.record.encode():
            written = self.record.encode()
            self.plan.jobs.insert(0, Job(_NOTING, [Write(RECORD_FILE, written)]))
        if written != settled.encode():
            self.plan.add(_NOTING, Write(RECORD_FILE, settled.encode()))
        return self.plan

    def _remove_litter(self) -> None:
        """What macOS or a browser has left beside our files. It goes first, to make room."""
        volume = self.volume
        ours = [*self.record.files, *self.record.folders, *self.module_folders(), RECORD_FILE]
        swaps = [name + SWAP_FILE for name in ours + volume.entry_files]
        names = {name.lower() for name in [*map(sidecar_of, ours), *swaps] if volume.find(name)}
        for folder in self.module_folders():
            names |= {f"{folder}/{name}".lower() for name in volume.files_like("._*", folder)}
        if names:
            steps: list[Step] = [*map(Remove, sorted(names))]
            self.plan.jobs.insert(0, Job("Remove stray ._ and .crswap files", steps))


def _files_of_every_build() -> set[tuple[str, bytes]]:
    builds = [b for b in BUILDS if b.can_be_made]
    return {file for build in builds for file in module_files(build).items()}


def _folders_of(files: dict[str, bytes]) -> set[str]:
    return {str(folder) for name in files for folder in PurePosixPath(name).parents}
