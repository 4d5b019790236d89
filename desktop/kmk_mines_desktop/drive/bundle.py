"""`make dist`: the compiled module, as a zip. It holds nothing that could replace a user's file."""

import sys
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from kmk_mines_desktop.drive.payload import Build, module_files


def write_bundle(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"kmk-mines-{version('kmk-mines')}-circuitpy.zip"
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in module_files(Build(compiled=True)).items():
            archive.writestr(name, content)
    return path


if __name__ == "__main__":
    print(write_bundle(Path(sys.argv[1])))
