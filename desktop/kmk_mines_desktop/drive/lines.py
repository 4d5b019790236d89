"""Says why Mines is not in `keyboard.modules` when the keyboard starts, and what to do."""

import ast
from typing import NamedTuple

from kmk_mines_desktop.circuitpy.source_text import encoding_mark
from kmk_mines_desktop.drive import keymap
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import Problem


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


def places_of_mines(volume: Volume) -> list[Place]:
    return [
        Place(name, statement.lineno)
        for name, source in volume.keymap_files().items()
        for statement in _statements_with_mines(source)
    ]


def misplaced_line(volume: Volume) -> Problem | None:
    """A problem and its fix, where reading is enough to tell."""
    for name, source in volume.keymap_files().items():
        statements = _statements_with_mines(source)
        faults = [_fault(statement, source) for statement in statements]
        if faults and all(faults):
            return f"{Place(name, statements[0].lineno)} {faults[0]}", _where_it_belongs(volume)
    return None


def missing_line(volume: Volume) -> Problem:
    """Sends the owner to `install` only if that would add the line."""
    entry = volume.entry_files[0]
    if any(map(keymap.calls_mines, volume.keymap_files().values())):
        place = next(map(str, places_of_mines(volume)), "the keymap")
        what = f"{place} uses Mines, but it is not in keyboard.modules when the keyboard starts"
        return what, _where_it_belongs(volume)
    what = "the keymap does not add Mines to keyboard.modules"
    try:
        keymap.add_lines(volume.read(entry) or b"")
    except keymap.Unsure:
        [first], last = keymap.our_lines()
        return what, f"put `{first}` at the top of your keymap, and `{last}` just before its go()"
    return what, "run `kmk-mines install`"


def unreadable_files(volume: Volume) -> list[Problem]:
    return [
        (f"{name} has {mark}, which CircuitPython cannot run", "save it as plain UTF-8")
        for name, content in volume.keymap_files().items()
        if (mark := encoding_mark(content)) and name != "pog.json"
    ]


def how_to_restore(volume: Volume) -> str | None:
    """If the keymap is missing or damaged, and a backup of it is whole."""
    if any(keymap.is_whole(file) for file in volume.keymap_files().values()):
        return None
    for name in volume.backups:
        if keymap.is_whole(volume.read(name) or b""):
            return f"copy its backup {name} to {name.rpartition('.')[0]}"
    return None


def _where_it_belongs(volume: Volume) -> str:
    entry = volume.entry_files[0]
    try:
        start, keyboard = keymap.find_start(keymap.parse(volume.read(entry) or b""))
        place = f" ({Place(entry, start.lineno)})"
    except keymap.Unsure:
        keyboard, place = "keyboard", ""
    line = keymap.our_lines(keyboard)[1]
    return f"move it to just before {keyboard}.go(){place}, in the form `{line}`"


def _statements_with_mines(source: bytes) -> list[ast.stmt]:
    if not keymap.calls_mines(source):
        return []
    try:
        tree = keymap.parse(source)
    except keymap.Unsure:
        return []
    names = keymap.names_for_mines(source)
    found = [
        statement
        for statement in ast.walk(tree)
        if isinstance(statement, ast.Expr | ast.Assign | ast.AugAssign)
        for call in ast.walk(statement)
        if isinstance(call, ast.Call) and _last_name(call.func) in names
    ]
    return sorted(found, key=lambda statement: statement.lineno)


def _fault(statement: ast.stmt, source: bytes) -> str | None:
    named = {_last_name(node) for node in ast.walk(statement)}
    if "extensions" in named:
        return "adds Mines to the extensions, but it is a module"
    tree = keymap.parse(source)
    in_functions = [
        n for f in ast.walk(tree) if isinstance(f, ast.FunctionDef) for n in ast.walk(f)
    ]
    if "modules" not in named or statement in in_functions:
        return None
    for node in set(ast.walk(tree)).difference(in_functions):
        match node:
            case ast.Call(func=ast.Attribute(attr="go", value=ast.Name())):
                if node.lineno < statement.lineno:
                    return f"comes after go() on line {node.lineno}, which never returns"
            case ast.Assign(targets=[ast.Attribute(attr="modules")]) if (
                node.lineno > statement.lineno
                and "modules" not in map(_last_name, ast.walk(node.value))
            ):
                return f"adds Mines to a list that line {node.lineno} replaces"
    return None


def _last_name(node: ast.AST) -> str | None:
    return getattr(node, "attr", None) or getattr(node, "id", None)
