"""Both ends of the way to the worker in which a keymap's code runs."""

import base64
import io
import pickle
import shutil
from pathlib import Path
from typing import Any

from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.doctor.console import BootFile
from kmk_mines_desktop.doctor.game import Game, Named, Start
from kmk_mines_desktop.doctor.rehearsal import Fault, Rehearsal, Trial, rehearse
from kmk_mines_desktop.shape.rectangle import Chart, Shape
from kmk_mines_desktop.shape.sketch import Position, Sketch, Switch

_PLAIN_DATA = {
    (kind.__module__, kind.__name__): kind
    for kind in (Rehearsal, Fault, BootFile, Game, Named, Start)
    + (Chart, Shape, Sketch, Switch, Position)
}


def pack_trial(trial: Trial) -> str:
    """With the files that it reads, since the sandbox has a file system of its own."""
    kmk = trial.drive.kmk
    roots = [trial.root, *[kmk.folder] * (kmk.is_real and trial.root not in kmk.folder.parents)]
    folders = [path for root in roots for path in root.rglob("*") if path.is_dir()]
    files = {root / name: file for root in roots for name, file in read_folder(root).items()}
    return base64.b64encode(pickle.dumps((trial, roots, folders, files))).decode()


def run_trial(packed: str) -> str:
    """In the sandbox."""
    files: dict[Path, bytes]
    trial, roots, folders, files = pickle.loads(base64.b64decode(packed))
    for root in roots:
        shutil.rmtree(root, ignore_errors=True)
    for folder in roots + folders:
        folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    return base64.b64encode(pickle.dumps(rehearse(trial))).decode()


def unpack_rehearsal(trial: Trial, packed: str) -> Rehearsal:
    """The keymap could have written this, so it is read as data and nothing in it is called."""
    try:
        rehearsal = _DataOnly(io.BytesIO(base64.b64decode(packed))).load()
    except Exception as error:  # Damaged data can raise almost anything.
        return trial.given_up(f"its result cannot be read: {error}")
    return rehearsal if isinstance(rehearsal, Rehearsal) else trial.given_up("it gave no result")


class _DataOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _PLAIN_DATA:
            raise pickle.UnpicklingError(f"{module}.{name} is not plain data")
        return _PLAIN_DATA[module, name]
