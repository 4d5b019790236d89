"""The changes to a drive, worked out before any is made. Each is whole or absent after a cut."""

import contextlib
import os
import posixpath
import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

from kmk_mines_desktop.drive.room import cluster_of, how_to_make_room
from kmk_mines_desktop.drive.volume import Volume, sidecar_of
from kmk_mines_desktop.errors import UserError

_PARTIAL = ".kmk-mines.partial"  # A file on its way in, or a folder on its way out.
_SPARE_CLUSTERS = 8  # Folders grow as they fill.
_PAUSES_SECONDS = (0.05, 0.1, 0.2, 0.5, 1)  # A virus scanner on Windows briefly holds a new file.


@dataclass(frozen=True)
class Write:
    name: str
    content: bytes

    def apply(self, volume: Volume) -> None:
        partial, target = volume.root / _PARTIAL, volume.place(self.name)
        unasked = [sidecar_of(name) for name in [*_lineage(self.name)[1:], _PARTIAL]]
        unasked = [name for name in unasked if not volume.find(name)]
        with partial.open("wb") as file:
            file.write(self.content)
            file.flush()
            os.fsync(file.fileno())
        volume.require_unchanged(self.name)  # Only now, since writing can be slow.
        _rename(partial, target)
        _delete(volume, *unasked)


@dataclass(frozen=True)
class Move:
    name: str
    target: str

    def apply(self, volume: Volume) -> None:
        _rename(volume.place(self.name), volume.place(self.target))
        volume.forget(self.target)


@dataclass(frozen=True)
class Remove:
    name: str

    def apply(self, volume: Volume) -> None:
        volume.require_unchanged(self.name)
        _rename(volume.place(self.name), volume.root / _PARTIAL)
        _discard_partial(volume)
        _delete(volume, sidecar_of(self.name))


@dataclass(frozen=True)
class Prune:
    """Removes a folder unless something is left in it."""

    name: str

    def apply(self, volume: Volume) -> None:
        if volume.find(self.name) and not volume.files_in(self.name):
            Remove(self.name).apply(volume)


Step = Write | Move | Remove | Prune


@dataclass
class Job:
    title: str
    steps: list[Step]


@dataclass
class Plan:
    volume: Volume
    jobs: list[Job] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # For the user, afterwards.

    def add(self, title: str, *steps: Step) -> None:
        if steps:
            self.jobs.append(Job(title, list(steps)))

    @property
    def steps(self) -> list[Step]:
        return [step for job in self.jobs for step in job.steps]

    def check(self) -> None:
        """Refuse now what would otherwise fail half way."""
        root = self.volume.root
        for name in dict.fromkeys(part for step in self.steps for part in _lineage(step.name)):
            if (path := self.volume.find(name)) and not _is_writable(path):
                cause = ". A boot.py or a fault in its file system can do that" * (path == root)
                raise UserError(f"{path} is read-only{cause}")
        for step in self.steps:
            self._require_a_clear_way(step)
            self.volume.require_unchanged(step.name)
        usage = shutil.disk_usage(root)
        cluster = os.statvfs(root).f_frsize if hasattr(os, "statvfs") else cluster_of(usage.total)
        needed, free = self._peak_clusters(cluster) * cluster, usage.free
        if needed > free:
            raise UserError(
                f"{root} is too full: this needs {-(-needed // 1024)} KB, and {free // 1024} KB "
                f"are free. {how_to_make_room(self.volume, needed - free, cluster)}"
            )

    def carry_out(self) -> Iterator[Job]:
        """Yields before each step."""
        try:
            _discard_partial(self.volume)
            for job in self.jobs:
                for step in job.steps:
                    yield job
                    step.apply(self.volume)
                    self.volume.forget(step.name)
                    self.volume.read(step.name)
        except OSError as error:
            raise UserError(
                f"cannot write to {self.volume.root}: {error.strerror or error}. "
                "Your files are whole. Put that right, and run the command again"
            ) from None
        finally:
            with contextlib.suppress(OSError):
                _discard_partial(self.volume)

    def _require_a_clear_way(self, step: Step) -> None:
        for name in _lineage(step.name) if isinstance(step, Write) else ():
            path = self.volume.find(name)
            if path and path.is_dir() == (name == step.name):
                raise UserError(f"{path} is in the way of {step.name}: move it first")

    def _peak_clusters(self, cluster: int) -> int:
        used = peak = 0
        folders: set[str] = set()
        gone: set[str] = set()
        for step in self.steps:
            old = None if step.name in gone else self.volume.find(step.name)
            if isinstance(step, Remove):
                gone.add(step.name)
            if isinstance(step, Write):
                new = {n for n in _lineage(step.name)[:-1] if not self.volume.find(n)} - folders
                folders |= new
                used += len(new) - (-len(step.content) // cluster)
                peak = max(peak, used + _SPARE_CLUSTERS)
            if old and old.is_file() and not isinstance(step, Move):
                used += -old.stat().st_size // cluster
        return peak


def _lineage(name: str) -> list[str]:
    return [".", *accumulate(name.split("/"), posixpath.join)]


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def _rename(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    _patiently(lambda: os.replace(source, target))
    # Or a later change could reach the drive first. Windows can flush only a file.
    if os.name == "posix":
        for folder in {source.parent, target.parent}:
            _flush(folder, os.O_RDONLY)
    elif target.is_file():
        _patiently(lambda: _flush(target, os.O_RDWR))


def _patiently(change: Callable[[], None]) -> None:
    for seconds in _PAUSES_SECONDS:
        with contextlib.suppress(PermissionError):
            return change()
        time.sleep(seconds)
    change()


def _flush(path: Path, access: int) -> None:
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _delete(volume: Volume, *names: str) -> None:
    for path in filter(None, map(volume.find, names)):
        if path.is_file():
            path.unlink(missing_ok=True)


def _discard_partial(volume: Volume) -> None:
    _delete(volume, sidecar_of(_PARTIAL))
    partial = volume.root / _PARTIAL
    if partial.is_dir() and not partial.is_symlink():
        _patiently(lambda: shutil.rmtree(partial))
    elif os.path.lexists(partial):
        _patiently(partial.unlink)
