"""The compiled build joins files and renames names. That must change nothing else."""

import array
import ast
import io
import re
import site
from pathlib import Path

import pytest

from kmk_mines_desktop.builder.linked import (
    linked_code,
    module_sources,
    names,
    units,
    with_source_lines,
)
from kmk_mines_desktop.builder.linker import code_files, link
from kmk_mines_desktop.builder.module import (
    MODULE_HOME,
)
from kmk_mines_desktop.circuitpy.folders import inside
from kmk_mines_desktop.drive import payload
from kmk_mines_desktop.paths import SHIPPED
from kmk_mines_desktop.show.key_names import find_slot
from tests.desk import Desk, write_drive
from tests.drive.drives import succeed, write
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
    for source in code_files(module_sources()).values():
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Attribute(ast.Name("self")):
                    pass
                case ast.Attribute(_, name) | ast.alias(name):
                    yield name


def imported_modules():
    for source in code_files(module_sources()).values():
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
    renamed = names().keys()
    clashes = renamed & theirs & set(names_asked_of_others())
    assert not clashes, "add to SHARED_NAMES: " + " ".join(sorted(clashes))


def lights(desk):
    slots = range(len(desk.sim.keys))
    keycaps = [glass.picture().tobytes() for slot in slots if (glass := desk.sim.keycap(slot))]
    return keycaps, [desk.sim.led(slot) for slot in slots]


@pytest.mark.parametrize("session", SESSIONS)
def test_a_session_goes_the_same_on_the_linked_code(stand_in, tmp_path, session):
    drive = write_drive(tmp_path, (SHIPPED / "code.py").read_text())
    files = {n: file for n, file in module_sources().items() if n not in code_files({n: file})}
    write(drive, inside(MODULE_HOME, files | linked_code()))
    plain, linked = (Desk(stand_in, drive=at, **SESSIONS[session]) for at in (None, drive))
    for line in (FOLDER / f"{session}.txt").read_text(encoding="utf-8").splitlines():
        script = re.sub(
            r"(tap|hold) ([^ ;]+)",
            lambda step: f"{step[1]} slot:{find_slot(plain.sim, step[2])}",
            line.split(" -> ")[0] + "; wait 450",
        )
        plain.do(script), linked.do(script)
        assert linked.serial == plain.serial
        assert linked.received() == plain.received()
        assert lights(linked) == lights(plain)
    assert plain.serial.count(b"\x1b[2J") > 1  # Games were shown.
    assert "kmk_mines.resident.loop" not in linked.sim.usb.chip.modules


def test_each_line_of_a_unit_leads_to_its_source():
    play = next(unit for unit in units() if unit.name == "play")
    lines = ast.unparse(play.tree).splitlines()
    for file, text in (("play/session.py", "screen.take_back()"), ("shared/save.py", "raise OS")):
        [linked] = [number for number, line in enumerate(lines, 1) if text in line]
        source = module_sources()[file].decode().splitlines()
        [number] = [number for number, line in enumerate(source, 1) if text in line]
        told = with_source_lines(f'  File "kmk_mines.play", line {linked}, in Z')
        assert told == f'  File "kmk_mines/{file}", line {number}'


def test_the_doctor_gives_a_pasted_traceback_its_source_lines(tmp_path):
    others = 'Traceback:\n  File "code.py", line 9, in <module>\n'
    (tmp_path / "console.txt").write_text(others + '  File "kmk_mines.macros", line 1\n')
    told = succeed("doctor", "--traceback", tmp_path / "console.txt")
    assert re.fullmatch(re.escape(others) + r'  File "kmk_mines/macros.py", line \d+\n', told)


def test_a_unit_gets_only_the_shared_parts_that_it_uses():
    sources = {
        "shared/tools.py": b"def used(): return helper()\ndef helper(): pass\ndef unused(): pass",
        "game.py": b"from kmk_mines.shared.tools import used\nused()",
    }
    [unit] = link(sources)
    assert re.findall(r"def (\w+)", ast.unparse(unit.tree)) == ["used", "helper"]


def test_two_files_of_a_unit_cannot_define_one_name():
    sources = {"game/__init__.py": b"", "game/a.py": b"LIMIT = ()", "game/b.py": b"LIMIT = []"}
    with pytest.raises(ValueError, match="two files of the unit game define LIMIT"):
        link(sources)


def test_an_assignment_of_a_pair_keeps_the_form_that_allocates_nothing():
    code = b"\n".join(linked_code().values()).decode()
    assert re.search(r"(?m)^ +\w+, \w+ = [\w.]+, [\w.]+$", code)
    assert not re.search(r"(?m)^ +\w+, \w+ = \([\w.]+, [\w.]+\)$", code)
