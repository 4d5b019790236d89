"""Adds the two lines to a keymap, and takes them out. No other byte changes, and nothing is run."""

import ast
import codecs
import re
import warnings
from collections.abc import Iterator

from kmk_mines_desktop.circuitpy.source_text import (
    as_python,
    code_of,
    encoding_mark,
    without_leading_zeros,
)

_LAYOUT_MODULE = "mines_layout"
_OUR_MODULES = ("kmk_mines", _LAYOUT_MODULE)
_GO = re.compile(r"go(_\w+)?")  # A board's own go_ble(), say, calls go().
_MAY_COME_FIRST = ("__future__", "sys")  # `sys.path` may be what finds KMK.


class Unsure(Exception):
    """The change is not certain to be right. The message says why."""


def our_lines(keyboard: str = "keyboard", with_layout: bool = False) -> tuple[list[str], str]:
    """The imports, and the line that goes before `go`."""
    imports = ["from kmk_mines import Mines"]
    if with_layout:
        imports.append(f"from {_LAYOUT_MODULE} import LAYOUT as MINES_LAYOUT")
    return imports, f"{keyboard}.modules.append(Mines({'layout=MINES_LAYOUT' * with_layout}))"


def may_be_a_keymap(source: bytes) -> bool:
    """A new drive's code.py only prints a greeting."""
    return "import" in code_of(source) or encoding_mark(source) == "UTF-16"


def is_whole(source: bytes) -> bool:
    """A file that was emptied or cut short has lost its last line, which calls go()."""
    try:
        return any(_starts(parse(source)))
    except Unsure:
        return False


def imports_mines(source: bytes) -> bool:
    return bool(re.search(r"\b(from|import)\s[\w\s,]*?\bkmk_mines\b", code_of(source)))


def names_for_mines(source: bytes) -> list[str]:
    """With those of its aliases and subclasses."""
    names = ["Mines", *re.findall(r"\bMines\s+as\s+(\w+)", code := code_of(source))]
    return names + re.findall(rf"\bclass\s+(\w+)\s*\([^)]*\b(?:{'|'.join(names)})\b", code)


def calls_mines(source: bytes) -> bool:
    """Or makes a subclass, which another file may call."""
    names = names_for_mines(source)
    used = rf"\b(?:{'|'.join(names)})\s*\("
    return imports_mines(source) and bool(re.search(used, code_of(source)))


def add_lines(source: bytes, with_layout: bool = False) -> bytes:
    tree, (mark, lines) = parse(source), _split(source)
    start, keyboard = find_start(tree)
    if not _begins_its_line(start, lines):
        raise Unsure(f"{keyboard}.go() shares line {start.lineno} with another statement")
    imports, append = our_lines(keyboard, with_layout)
    if any(_binds_mines(node) for node in tree.body):
        imports = imports[1:]
    elif "Mines" in _names(tree):
        raise Unsure("it already uses the name Mines")
    # The import goes above the keymap and whatever it imports, so that KC.MINES exists for them.
    first = next(s for s in tree.body if _is_an_import(s) or _end(s) >= start.lineno)
    first_line = min(node.lineno for node in [first, *getattr(first, "decorator_list", ())])
    if not _begins_its_line(first, lines):
        raise Unsure(f"line {first_line} holds several statements")
    found = re.search(rb"\r\n|\n|\r", source)
    newline = found[0] if found else b"\n"
    line = lines[start.lineno - 1]
    indent = line[: len(line) - len(line.lstrip(b" \t"))]
    lines.insert(start.lineno - 1, indent + append.encode() + newline)
    lines[first_line - 1 : first_line - 1] = [text.encode() + newline for text in imports]
    parse(changed := mark + b"".join(lines))
    return changed


def remove_lines(source: bytes) -> bytes:
    tree, (mark, lines) = parse(source), _split(source)
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    ours = [node for node in statements if _is_our_import(node) or _appends_mines(node)]
    numbers = {number for node in ours for number in range(node.lineno, _end(node) + 1)}
    bound = {a.asname or a.name for node in ours for a in getattr(node, "names", ())}
    inside_ours = {inner for node in ours for inner in ast.walk(node)}
    for node in ast.walk(tree):
        if not isinstance(node, ast.stmt | ast.Name) or node in inside_ours:
            continue
        if node.lineno in numbers or isinstance(node, ast.Name) and node.id in bound:
            raise Unsure(f"line {node.lineno} uses Mines along with something else")
    changed = mark + b"".join(line for at, line in enumerate(lines, 1) if at not in numbers)
    try:
        parse(changed)
    except Unsure:
        raise Unsure("a block would be left empty without the lines for Mines") from None
    return changed


def parse(source: bytes) -> ast.Module:
    if encoding_mark(source) == "UTF-16":
        raise Unsure("it is saved as UTF-16")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(without_leading_zeros(as_python(source)))
    except (SyntaxError, ValueError) as error:
        raise Unsure(f"line {getattr(error, 'lineno', None) or 1} has a syntax error") from None
    except (RecursionError, MemoryError):
        raise Unsure("it is nested too deeply") from None


def _split(source: bytes) -> tuple[bytes, list[bytes]]:
    mark = codecs.BOM_UTF8 if source.startswith(codecs.BOM_UTF8) else b""
    return mark, source.removeprefix(mark).splitlines(keepends=True)


def find_start(tree: ast.Module) -> tuple[ast.stmt, str]:
    """A `go` on anything but a name is another keyboard's, such as POG's set-up assistant."""
    starts = sorted(_starts(tree), key=lambda start: start[0].lineno)
    if not starts:
        raise Unsure("it does not call keyboard.go() itself")
    if len(starts) > 1:
        raise Unsure(f"it calls go() on lines {' and '.join(str(s.lineno) for s, *_ in starts)}")
    statement, keyboard, repeats = starts[0]
    if repeats:
        raise Unsure(f"it calls {keyboard}.go() in a loop")
    return statement, keyboard


def _starts(tree: ast.Module) -> Iterator[tuple[ast.stmt, str, bool]]:
    """Each with its keyboard's name, and whether it is in a loop."""
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.While | ast.For)]
    for node in ast.walk(tree):
        match node:
            case ast.Expr(value=ast.Call(func=ast.Attribute(attr=method, value=owner))):
                if _GO.fullmatch(method) and re.fullmatch(r"[\w.]+", name := ast.unparse(owner)):
                    yield node, name, any(node in ast.walk(loop) for loop in loops)


def _begins_its_line(statement: ast.stmt, lines: list[bytes]) -> bool:
    before = as_python(lines[statement.lineno - 1]).encode()[: statement.col_offset]
    is_continued = statement.lineno > 1 and re.match(rb"[^#]*\\\s*$", lines[statement.lineno - 2])
    return not before.strip() and not is_continued


def _end(statement: ast.stmt) -> int:
    return statement.end_lineno or statement.lineno


def _names(tree: ast.AST) -> set[object]:
    return {getattr(node, key, None) for node in ast.walk(tree) for key in ("id", "name", "asname")}


def _imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        return [node.module or ""]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def _is_an_import(statement: ast.stmt) -> bool:
    names = [name for node in ast.walk(statement) for name in _imported(node)]
    return any(name not in _MAY_COME_FIRST for name in names)


def _is_our_import(node: ast.AST) -> bool:
    return bool(names := _imported(node)) and all(name in _OUR_MODULES for name in names)


def _binds_mines(node: ast.AST) -> bool:
    if not (isinstance(node, ast.ImportFrom) and node.module == "kmk_mines"):
        return False
    return any(alias.name == "Mines" and not alias.asname for alias in node.names)


def _appends_mines(node: ast.AST) -> bool:
    match node:
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="append"), args=[ast.Call() as made])):
            return ast.unparse(made.func) in ("Mines", "kmk_mines.Mines")
    return False
