"""Pyodide's files, as the site serves them."""

import gzip
import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.paths import PYODIDE

_PROJECT = PYODIDE.parents[1]
_COMPILER = _PROJECT / "compile_stdlib.mjs"
_CACHE = PYODIDE.parent / ".cache"  # `npm ci` empties it, so it is always this Pyodide's.


def check_runtime() -> None:
    if not (PYODIDE / "package.json").is_file():
        raise UserError(f"the site needs Pyodide: install Node.js, and run `npm ci` in {_PROJECT}")


def runtime_downloads() -> dict[str, bytes]:
    """The large two are gzipped. Not every server compresses, and some unpack a .gz."""
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return {
        "pyodide-lock.json": json.dumps({"info": info, "packages": {}}).encode(),
        "python.bin": _cached("python.bin", (PYODIDE / "pyodide.asm.wasm").read_bytes),
        "stdlib.bin": _cached("stdlib.bin", _compile_stdlib),
    }


def runtime_scripts() -> dict[str, bytes]:
    """Not every server knows that .mjs is JavaScript."""
    return {
        "pyodide.js": (PYODIDE / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
    }


def _cached(name: str, make: Callable[[], bytes]) -> bytes:
    file = _CACHE / name
    if not file.exists() or file.stat().st_mtime < _COMPILER.stat().st_mtime:
        _CACHE.mkdir(exist_ok=True)
        draft = _draft(name)
        draft.write_bytes(gzip.compress(make(), 6, mtime=0))
        draft.replace(file)
    return file.read_bytes()


def _compile_stdlib() -> bytes:
    draft = _draft("stdlib.zip")
    try:
        subprocess.run(["node", _COMPILER, draft], check=True)
        return draft.read_bytes()
    except (OSError, subprocess.CalledProcessError) as error:
        raise UserError(f"the site needs Node.js 18 or later to run {_COMPILER}: {error}") from None
    finally:
        draft.unlink(missing_ok=True)


def _draft(name: str) -> Path:
    """Tests build the site in several processes at once."""
    return _CACHE / f"{name}.{os.getpid()}"
