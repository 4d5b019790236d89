"""The compiled build renames the module's own names. That must change nothing else."""

import array
import ast
import io
import re
import site
from pathlib import Path

import pytest

from kmk_mines_desktop.drive import payload
from kmk_mines_desktop.drive.shrink import short_names
from kmk_mines_desktop.paths import SHIPPED, SHORTENED
from kmk_mines_desktop.show.key_names import find_slot
from tests.desk import Desk, write_drive
from tests.drive.drives import write
from tests.older_kmk import COMMITS
from tests.rules.sessions import FOLDER, SESSIONS

PYTHON_TYPES = (str, bytes, bytearray, memoryview, list, dict, set, range, int, Exception)
# The objects of these reach the module. Any other that it imports is found from its sources.
HANDED_IN = {"busio", "digitalio", "rp2pio", "busdisplay", "nvm"}


def names_defined_in(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Attribute(_, name, ast.Store()):
                yield name
        if isinstance(node, ast.ClassDef | ast.Module):
            for line in node.body:
                match line:
                    case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                        yield name


def names_asked_of_others():
    """All but what a method asks of its own object, or a file of its own globals."""
    for source in payload.code_to_compile().values():
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Attribute(ast.Name("self")):
                    pass
                case ast.Attribute(_, name) | ast.alias(name):
                    yield name


def imported_modules():
    for source in payload.code_to_compile().values():
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Import([ast.alias(name)]) | ast.ImportFrom(name):
                    yield name


def test_no_name_is_renamed_that_could_be_meant_for_other_code(real_kmk, kmk_by_commit):
    packages = Path(site.getsitepackages()[0])
    stubs = [packages / f"{name}-stubs" for name in {*imported_modules(), *HANDED_IN}]
    stubs.remove(packages / "micropython-stubs")  # It is in Python 3.12's syntax.
    folders = [real_kmk.folder, *(kmk_by_commit(commit).folder for commit in COMMITS)]
    files = [file for folder in folders for file in folder.rglob("*.py")]
    files += [file for folder in stubs for file in folder.glob("*.pyi")]
    assert packages / "keypad-stubs/__init__.pyi" in files
    sources = [*(file.read_bytes() for file in files), *payload.library_files().values()]
    theirs = {name for source in sources for name in names_defined_in(source)}
    theirs.update(*map(dir, (*PYTHON_TYPES, array.array, io.BufferedReader, StopIteration)))
    renamed = short_names(payload.code_to_compile()).keys()
    clashes = renamed & theirs & set(names_asked_of_others())
    assert not clashes, "add to SHARED_NAMES: " + " ".join(sorted(clashes))


@pytest.mark.parametrize("session", ["split72_mined_out", "corne_classic"])
def test_a_session_looks_the_same_with_the_names_changed(stand_in, tmp_path, session):
    drive = write_drive(tmp_path, (SHIPPED / "code.py").read_text())
    files = payload.module_files(payload.Build(shortened=True))
    # With that line, the simulator would run the originals.
    write(drive, {name: file.removesuffix(SHORTENED) for name, file in files.items()})
    plain, shrunk = (Desk(stand_in, drive=at, **SESSIONS[session]) for at in (None, drive))
    for line in (FOLDER / f"{session}.txt").read_text(encoding="utf-8").splitlines()[:30]:
        script = re.sub(
            r"(tap|hold) ([^ ;]+)",
            lambda step: f"{step[1]} slot:{find_slot(plain.sim, step[2])}",
            line.split(" -> ")[0] + "; wait 450",
        )
        plain.do(script), shrunk.do(script)
        assert shrunk.serial == plain.serial
        assert shrunk.received() == plain.received()
    assert plain.serial.count(b"\x1b[2J") > 1  # Games were shown.
