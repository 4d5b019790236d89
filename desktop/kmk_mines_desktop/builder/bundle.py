"""`make dist`: the module as zips. They hold nothing that could replace a user's file."""

import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from kmk_mines import __version__
from kmk_mines_desktop.builder.compiler import MAJOR_VERSIONS
from kmk_mines_desktop.builder.module import Build, module_files
from kmk_mines_desktop.circuitpy.folders import inside

RAM_KB = 56  # The most free heap that a game needs, from docs/performance.md.
_README = Path(__file__).with_name("zip_readme.txt")
_PROJECT = "kmk-mines"  # circup expects the repository's name here, and the tag for the version.
_CIRCUP_BUILDS = {"py": Build(compiled=False)} | {
    f"{major}.x-mpy": Build(compiled=True) for major in MAJOR_VERSIONS
}


def write_bundle(folder: Path) -> Path:
    """The zip to drag onto a drive."""
    name = f"{_PROJECT}-{__version__}-circuitpy"
    text = _README.read_text("utf-8").format(
        version=__version__, drive_kb=kb_on_the_drive(), ram_kb=RAM_KB
    )
    readme = {f"README-{_PROJECT}.txt": text.encode()}
    return _write_zip(folder, name, readme | module_files(Build(compiled=True)))


def kb_on_the_drive() -> int:
    """Of that zip's module, where each file takes whole clusters of 512 bytes."""
    return sum(-(-len(file) // 512) for file in module_files(Build(compiled=True)).values()) // 2


def write_circup_bundle(folder: Path) -> list[Path]:
    builds = {f"{_PROJECT}-{kind}-{__version__}": build for kind, build in _CIRCUP_BUILDS.items()}
    return [
        _write_zip(folder, name, inside(name, module_files(build)))
        for name, build in builds.items()
    ]


def _write_zip(folder: Path, name: str, files: dict[str, bytes]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.zip"
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for inner, content in files.items():
            archive.writestr(inner, content)
    return path


if __name__ == "__main__":
    dist = Path(sys.argv[1])
    print(write_bundle(dist), *write_circup_bundle(dist), sep="\n")
