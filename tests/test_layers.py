"""The shape of kmk_mines/, as docs/architecture.md draws it."""

import ast
from graphlib import TopologicalSorter

import pytest

from kmk_mines_desktop.paths import MODULE

MAY_IMPORT = {
    "core": set(),
    "layout": set(),
    "placeholder": set(),
    "store": {"core"},
    "screens": {"core", "store"},
    "outputs": {"core"},
    "mirror": {"core"},
    "adapter": {"core", "layout"},
    "watch": {"core", "adapter"},
    "app": {"core", "store", "screens", "outputs", "mirror", "adapter", "watch"},
    "guard": {"core", "adapter", "app"},
    "module": {"guard"},
    "__init__": {"module", "layout", "placeholder"},
}
SOURCES = {
    file.relative_to(MODULE).as_posix(): file.read_text(encoding="utf-8")
    for file in sorted(MODULE.rglob("*.py"))
    if file.name != "protocols.py"  # Only the type checker reads it.
}
each_file = pytest.mark.parametrize("file", SOURCES)


def nodes(file):
    return ast.walk(ast.parse(SOURCES[file]))


def imports(file):
    for node in nodes(file):
        match node:
            case ast.ImportFrom(name) | ast.Import([ast.alias(name)]):
                yield name.split(".")


def test_the_layers_make_no_circle_and_few_files_are_loose():
    TopologicalSorter(MAY_IMPORT).prepare()
    assert len(list(MODULE.glob("*.py"))) <= 6


@each_file
def test_a_file_imports_only_the_layers_below_its_own(file):
    layer = file.split("/")[0].removesuffix(".py")
    allowed = MAY_IMPORT[layer] | {layer, "protocols"}
    if file.startswith("screens/") and file != "screens/menu.py":
        allowed -= {"store"}
    assert {name[1] for name in imports(file) if name[0] == "kmk_mines"} <= allowed
    if layer not in ("adapter", "module", "placeholder"):
        assert "kmk" not in [name[0] for name in imports(file)]


def test_one_file_unloads_code_and_none_names_it_by_a_string():
    assert [file for file, code in SOURCES.items() if "sys.modules" in code] == ["app/loading.py"]
    assert [file for file, code in SOURCES.items() if "__import__" in code] == []


def test_no_method_is_set_to_none():
    every_node = [node for file in SOURCES for node in nodes(file)]
    classes = {node.name for node in every_node if isinstance(node, ast.ClassDef)}
    for node in every_node:
        match node:
            case ast.Attribute(owner, name, ast.Store() | ast.Del()):
                assert ast.unparse(owner) not in classes and not name.startswith("__")
            case ast.Call(ast.Name("setattr" | "delattr"), [owner, *_]):
                assert ast.unparse(owner).startswith(("split", "self._split", "self._ext", "sys."))


@each_file
def test_a_whole_number_with_a_name_is_a_const(file):
    for node in ast.parse(SOURCES[file]).body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant(value)):
                assert type(value) is not int, name
