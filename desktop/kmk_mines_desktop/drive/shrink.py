"""Takes out of the module's sources what would cost RAM on the chip. Every line keeps its number.

Each name in a compiled file stays on the heap for ever. So constants become their values, and the
module's own names become letters, which a keymap has anyway. Names that never meet share one.
"""

import ast
import builtins
import io
import re
import string
import tokenize
from collections.abc import Iterator, Mapping
from functools import cache

_ONLY_FOR_TOOLS = (
    "from __future__ import annotations",
    "from micropython import const",
    "TYPE_CHECKING = False",
    "TYPE_CHECKING",  # As the test of an `if`.
)
# Code elsewhere calls these files, so every word in them stays as it is.
_BORDERS = ("layout.py", "module.py", "adapter/pixels.py", "outputs/keycap_setup.py")
# Names of ours that Python, CircuitPython, KMK or a library also has. A test finds any that is new.
SHARED_NAMES = (
    *("Oled", "Screen", "_send_hid", "animate", "close", "closed", "display", "flush", "get"),
    *("int_coord", "is_pressed", "mode", "name", "note", "press", "read", "refresh", "release"),
    *("scale", "seek", "send", "send_report", "step", "text", "write"),
)
_SHORT_NAMES = (*string.ascii_letters[::-1], *(f"_{n}" for n in range(200)))
_WORD = re.compile(r"\w+")


def shrink(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """`sources` are by their place in the package, such as `core/frame.py`."""
    return _shrink(tuple(sources.items()))[0]


def short_names(sources: Mapping[str, bytes]) -> dict[str, str]:
    return _shrink(tuple(sources.items()))[1]


@cache
def _shrink(sources: tuple[tuple[str, bytes], ...]) -> tuple[dict[str, bytes], dict[str, str]]:
    plain = _without_statements_for_tools(dict(sources))
    names = _short_names(plain)
    return {file: rename(code, names).encode() for file, code in plain.items()}, names


def rename(code: str, names: Mapping[str, str]) -> str:
    def replace(text: str) -> str:
        return _WORD.sub(lambda word: names.get(word[0], word[0]), text)

    lines = code.splitlines(keepends=True)
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(code).readline))):
        if token.type == tokenize.NAME:
            text = replace(token.string)
        elif token.string.startswith('f"'):  # One token, before Python 3.12.
            text = re.sub(r"\{.*?\}", lambda field: replace(field[0]), token.string)
        else:
            continue
        (row, start), (_, end) = token.start, token.end
        lines[row - 1] = lines[row - 1][:start] + text + lines[row - 1][end:]
    return "".join(lines)


def _without_statements_for_tools(sources: Mapping[str, bytes]) -> dict[str, str]:
    """Or for constants, whose values take their place."""
    trees = {file: ast.parse(source) for file, source in sources.items()}
    constants = {_module_name(file): _constants(tree) for file, tree in trees.items()}
    plain = {}
    for file, tree in trees.items():
        lines = sources[file].decode().splitlines(keepends=True)
        values = dict(constants[_module_name(file)])
        for node in ast.walk(tree):
            if not isinstance(node, ast.If | ast.ImportFrom | ast.Assign):
                continue
            text, rest = ast.unparse(node.test if isinstance(node, ast.If) else node), ""
            if isinstance(node, ast.ImportFrom) and (known := constants.get(node.module or "")):
                values |= {name.name: known[name.name] for name in node.names if name.name in known}
                node.names = [name for name in node.names if name.name not in known]
                rest = " " * node.col_offset + ast.unparse(node) if node.names else ""
            elif text not in _ONLY_FOR_TOOLS and not re.match(r"\w+ = const\(", text):
                continue
            first, last = node.lineno - 1, node.end_lineno or node.lineno
            if lines[first].strip():  # Or it went with the block around it.
                lines[first:last] = [rest + "\n"] + ["\n"] * (last - first - 1)
        plain[file] = rename("".join(lines), values)
    return plain


def _module_name(file: str) -> str:
    return f"kmk_mines/{file}".removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _constants(tree: ast.Module) -> dict[str, str]:
    values: dict[str, int] = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                values[name] = eval(ast.unparse(value), {}, values)
    return {name: f"({value})" for name, value in values.items()}


def _short_names(files: dict[str, str]) -> dict[str, str]:
    trees = {file: ast.parse(code) for file, code in files.items()}
    used = {file: set(_names_in(tree)) for file, tree in trees.items()}
    kept = set(dir(builtins)).union(
        SHARED_NAMES, *(used[file] for file in _BORDERS), _WORD.findall(" ".join(files))
    )
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    kept |= {node.value for node in nodes if isinstance(node, ast.Constant)}
    names: dict[str, str] = {}
    free = [short for short in _SHORT_NAMES if not any(short in words for words in used.values())]
    meetings = [set().union(*(used[kin] for kin in _with_bases(file, trees))) for file in files]
    for name in sorted(_own_names(nodes) - kept):
        taken = {names.get(other) for words in meetings if name in words for other in words}
        names[name] = next(short for short in free if short not in taken)
    return names


def _with_bases(file: str, trees: Mapping[str, ast.Module]) -> Iterator[str]:
    """The file, and those that it inherits from: their names meet in one object."""
    yield file
    bases = {ast.unparse(base) for node in _classes(trees[file]) for base in node.bases}
    for other, tree in trees.items() if bases else ():
        if other != file and bases & {node.name for node in _classes(tree)}:
            yield from _with_bases(other, trees)


def _classes(tree: ast.Module) -> list[ast.ClassDef]:
    return [node for node in tree.body if isinstance(node, ast.ClassDef)]


def _names_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        for field in ("id", "attr", "arg", "name"):
            if name := getattr(node, field, None):
                yield name


def _own_names(nodes: list[ast.AST]) -> set[str]:
    """Those that the module defines. A parameter's may also be a keyword in a call to others."""
    members, parameters, shared = set(), set(), set()
    for node in nodes:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                members.add(name)
            case ast.AnnAssign(ast.Name(name)):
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
