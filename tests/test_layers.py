"""The shape of the code, as docs/architecture.md tells it."""

import ast
import re

import pytest

from kmk_mines_desktop.builder.linked import module_sources, units
from kmk_mines_desktop.builder.linker import code_files
from kmk_mines_desktop.paths import SHIPPED

SOURCES = {file: source.decode() for file, source in code_files(module_sources()).items()}
each_file = pytest.mark.parametrize("file", SOURCES)
# Any other import of one unit by another would load that a second time.
BUILT_ON = {"answerer": {"link"}, "outputs.keycap_setup": {"keycap_bus"}}
KNOW_NO_HARDWARE = ("screens/", "stage/frame", "stage/grid", "shared/panel", "shared/gestures")
PURE_MODULES = {"__future__", "collections", "micropython", "random", "typing", "kmk_mines"}


def imports(tree):
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(name) | ast.Import([ast.alias(name)]):
                yield name


@pytest.mark.parametrize("unit", units(), ids=lambda unit: unit.name)
def test_a_unit_imports_only_the_resident_one(unit):
    ours = {name.partition(".")[2] for name in imports(unit.tree) if name.startswith("kmk_mines.")}
    assert ours <= {"resident", *BUILT_ON.get(unit.name, ())}


def test_each_unit_is_loaded_by_somebody():
    nodes = [node for unit in units() for node in ast.walk(unit.tree)]
    named = {node.value for node in nodes if isinstance(node, ast.Constant)}
    imported = {"resident", *BUILT_ON, *set().union(*BUILT_ON.values())}
    assert {unit.name for unit in units()} <= named | imported


@each_file
def test_imports_are_at_the_top(file):
    functions = [n for n in ast.walk(ast.parse(SOURCES[file])) if isinstance(n, ast.FunctionDef)]
    assert {name for function in functions for name in imports(function)} <= {"mines_layout"}


@pytest.mark.parametrize("file", [file for file in SOURCES if file.startswith(KNOW_NO_HARDWARE)])
def test_a_screen_knows_no_hardware(file):
    assert {name.partition(".")[0] for name in imports(ast.parse(SOURCES[file]))} <= PURE_MODULES


def test_a_desktop_package_imports_only_those_above_it_in_the_guide():
    guide = (SHIPPED / "docs/architecture.md").read_text("utf-8").split("## On the computer")[1]
    order = re.findall(r"(?m)^\| `(\w+)/`", guide)
    root = SHIPPED / "desktop/kmk_mines_desktop"
    assert sorted(order) == sorted(file.parent.name for file in root.glob("*/__init__.py"))
    for at, package in enumerate(order):
        for file in (root / package).rglob("*.py"):
            used = re.findall(r"(?:from|import) kmk_mines_desktop\.(\w+)", file.read_text("utf-8"))
            assert not set(used) & set(order[at + 1 :]), file


def test_one_file_loads_and_drops_code():
    for word in ("del sys.modules", "sys.modules.pop", "__import__"):
        assert [file for file, code in SOURCES.items() if word in code] == ["resident/units.py"]


@each_file
def test_a_whole_number_with_a_name_is_a_const(file):
    for node in ast.parse(SOURCES[file]).body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant(value)):
                assert type(value) is not int, name
