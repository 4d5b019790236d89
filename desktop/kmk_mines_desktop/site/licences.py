"""The notices of all that the site hands out."""

import json
from importlib.metadata import distribution

from kmk_mines_desktop.paths import ART, PYODIDE, SHIPPED
from kmk_mines_desktop.site.sources import LIBRARIES


def licences() -> str:
    pyodide = json.loads((PYODIDE / "package.json").read_bytes())
    notices = {
        f"Pyodide {pyodide['version']}": (
            f"Under {pyodide['license']}. It contains CPython, under the PSF License."
            "\nIn stdlib.bin, some of its modules are compiled and some are left out."
            f"\nIts source and their texts: {pyodide['homepage']}\n"
        ),
        "kmk-mines, whose source is in program.zip": (SHIPPED / "LICENSE").read_text("utf-8"),
        "Terminus Font": (ART / "font" / "OFL.txt").read_text("utf-8"),
    }
    for library in map(distribution, LIBRARIES):
        files = (file for file in library.files or () if file.name.startswith("LICENSE"))
        notices[f"{library.name} {library.version}"] = "\n".join(file.read_text() for file in files)
    return "\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in notices.items())
