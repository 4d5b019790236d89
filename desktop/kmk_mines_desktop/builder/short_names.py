"""Shortens the module's own names, since each name in a compiled file stays in RAM for ever.

They become letters, which a keymap has anyway. Names that never meet share one.
"""

import ast
import builtins
import string
from collections.abc import Iterator, Mapping

from kmk_mines_desktop.builder.linker import Unit, code_files, copy_of, globals_of

# Code elsewhere calls these files, so every word in them stays as it is.
_BORDERS = ("resident/layout.py", "outputs/pixels.py", "outputs/keycap_setup.py")
_CALLED_BY_KMK = (
    *("Mines", "during_bootup", "before_matrix_scan", "after_matrix_scan", "process_key"),
    *("before_hid_send", "after_hid_send", "on_powersave_enable", "on_powersave_disable", "deinit"),
)
# Names of ours that Python, CircuitPython, KMK or a library also has. A test finds any that is new.
SHARED_NAMES = (
    *("Oled", "Screen", "animate", "close", "closed", "display", "flush", "int_coord"),
    *("is_pressed", "mode", "name", "note", "press", "read", "refresh", "release", "scale"),
    *("loop", "pressed", "run", "seek", "send", "step", "stop", "text", "write"),
)
_SHORT_NAMES = (*string.ascii_letters[::-1], *(f"_{n}" for n in range(200)))
_NAME_FIELDS = ("id", "attr", "arg", "name")


def short_names(sources: Mapping[str, bytes], units: list[Unit]) -> dict[str, str]:
    trees = {file: ast.parse(source) for file, source in code_files(sources).items()}
    linked = [node for unit in units for node in ast.walk(unit.tree)]
    used = {name for unit in units for name in _names_in(unit.tree)}
    kept = set(dir(builtins)).union(SHARED_NAMES, *(_names_in(trees[file]) for file in _BORDERS))
    kept |= set(_CALLED_BY_KMK)
    kept |= {str(node.value) for node in linked if isinstance(node, ast.Constant)}
    kept |= {name for node in linked for name in _imported_from_others(node)}
    # Names meet in a unit's globals, in a file, and in an object that inherits from another file.
    meetings = [set(globals_of(unit.tree)) for unit in units]
    words = {file: set(_names_in(tree)) for file, tree in trees.items()}
    meetings += [
        {name for kin in _with_bases(file, trees) for name in words[kin]} for file in trees
    ]
    own = _own_names([node for tree in trees.values() for node in ast.walk(tree)]) & used - kept
    free = [short for short in _SHORT_NAMES if short not in used - own]
    names: dict[str, str] = {}
    for name in sorted(own):
        taken = {names.get(other) for met in meetings if name in met for other in met}
        names[name] = next(short for short in free if short not in taken)
    return names


def renamed(tree: ast.Module, names: Mapping[str, str]) -> ast.Module:
    tree = copy_of(tree)
    for node in ast.walk(tree):
        for field in _NAME_FIELDS:
            if getattr(node, field, None) in names:
                setattr(node, field, names[getattr(node, field)])
        if isinstance(node, ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]
    return tree


def _imported_from_others(node: ast.AST) -> list[str]:
    is_ours = (getattr(node, "module", None) or "").startswith("kmk_mines.")
    is_an_import = isinstance(node, ast.Import | ast.ImportFrom)
    return list(globals_of(node)) if is_an_import and not is_ours else []


def _with_bases(file: str, trees: Mapping[str, ast.Module]) -> Iterator[str]:
    yield file
    bases = {ast.unparse(base) for node in _classes(trees[file]) for base in node.bases}
    for other, tree in trees.items() if bases else ():
        if other != file and bases & {node.name for node in _classes(tree)}:
            yield from _with_bases(other, trees)


def _classes(tree: ast.Module) -> list[ast.ClassDef]:
    return [node for node in tree.body if isinstance(node, ast.ClassDef)]


def _names_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        for field in _NAME_FIELDS:
            if name := getattr(node, field, None):
                yield name


def _own_names(nodes: list[ast.AST]) -> set[str]:
    """Those that the module defines. A parameter's may also be a keyword in a call to others."""
    members, parameters, shared = set(), set(), set()
    for node in nodes:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.AnnAssign(ast.Name(name)):
                members.add(name)
            case ast.Attribute(ast.Name("self"), name):
                members.add(name)
            case ast.Name(name, ast.Store()) if name.isupper():
                members.add(name)
            case ast.arg(name):
                parameters.add(name)
            case ast.Attribute(_, name) | ast.keyword(str(name)) | ast.alias(name):
                shared.add(name)
        for line in node.body if isinstance(node, ast.ClassDef) else ():
            if isinstance(line, ast.Assign):
                members.update(map(ast.unparse, line.targets))
    own = {name for name in members if not name.startswith("__")}
    return own | parameters - members - shared
