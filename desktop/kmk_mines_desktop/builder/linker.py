"""Joins the source files into units, since on the chip each file costs RAM and a collection.

A folder with an `__init__.py` is one unit, and so is any other file. But a file in `shared/` is
no unit: each unit gets its own copy of the parts that it uses.
"""

import ast
import pickle
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from kmk_mines_desktop.builder.plain import constants_in, make_plain

PACKAGE = "kmk_mines"
_SHARED = "shared"
_NEVER_LINKED = ("__init__.py", "placeholder.py", "protocols.py")
_IMPORTED_BY_BOARDS = "outputs.keycap_setup"  # So it keeps its place.
_Tree = TypeVar("_Tree")


class Statement(NamedTuple):
    file: str  # By its place in the package, such as `play/session.py`.
    node: ast.stmt


@dataclass(frozen=True)
class Unit:
    name: str  # As it is imported, less the package.
    statements: list[Statement]

    @property
    def tree(self) -> ast.Module:
        return ast.Module([statement.node for statement in self.statements], [])

    def origins(self) -> dict[int, tuple[str, int]]:
        """For each line of the unparsed tree, the source's file and line."""
        written = ast.parse(ast.unparse(self.tree)).body
        return {
            ours.lineno: (file, theirs.lineno)
            for (file, node), again in zip(self.statements, written, strict=True)
            for theirs, ours in zip(ast.walk(node), ast.walk(again), strict=True)
            if isinstance(theirs, ast.stmt | ast.ExceptHandler) and hasattr(ours, "lineno")
        }


def link(sources: Mapping[str, bytes]) -> list[Unit]:
    """`sources` are by their place in the package. Names stay as they are."""
    return _Linker(sources).units()


def code_files(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    return {n: file for n, file in sources.items() if n.endswith(".py") and n not in _NEVER_LINKED}


def copy_of(tree: _Tree) -> _Tree:
    """`deepcopy` would add a second to every command."""
    copy: _Tree = pickle.loads(pickle.dumps(tree))
    return copy


def globals_of(node: ast.AST) -> Iterator[str]:
    """The names that a statement at the top of a file defines."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
            yield name
        case ast.alias(name, asname):
            yield asname or name.partition(".")[0]
        case _:
            for child in ast.iter_child_nodes(node):
                yield from globals_of(child)


class _Linker:
    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self._files = {_dotted(file): file for file in code_files(sources)}
        trees = {name: ast.parse(sources[file], file) for name, file in self._files.items()}
        constants = {f"{PACKAGE}.{name}": constants_in(tree) for name, tree in trees.items()}
        self._trees = {name: make_plain(tree, constants) for name, tree in trees.items()}

    def units(self) -> list[Unit]:
        modules: dict[str, list[str]] = {}
        for module in self._trees:
            if not module.startswith(_SHARED):
                modules.setdefault(self._home_of(module), []).append(module)
        units = [self._join(home, own) for home, own in modules.items()]
        _refuse_twins([unit.name for unit in units], "two units are called")
        return [unit for unit in units if unit.statements]

    def _home_of(self, module: str) -> str:
        folder = module.rpartition(".")[0]
        return folder if folder in self._files else module

    def _unit_of(self, module: str) -> str:
        return module if module == _IMPORTED_BY_BOARDS else self._home_of(module).rpartition(".")[2]

    def _join(self, home: str, own: list[str]) -> Unit:
        statements: list[Statement] = []
        seen: set[str] = set()

        def add(module: str) -> None:
            seen.add(module)
            body = self._trees[module].body
            for node in body if module in own else copy_of(body):
                wanted = _imported_from(node)
                if not (wanted and (wanted in own or wanted.startswith(_SHARED))):
                    statements.append(Statement(self._files[module], self._relink(node)))
                elif wanted not in seen:
                    add(wanted)

        for module in own:
            if module not in seen:
                add(module)
        statements = _without_repeated_imports(_without_unused_shared_parts(statements))
        defined = [name for _, node in statements for name in set(globals_of(node))]
        _refuse_twins(defined, f"two files of the unit {home} define")
        return Unit(self._unit_of(home), statements)

    def _relink(self, statement: ast.stmt) -> ast.stmt:
        """An import from another unit, or a file's name for `load`, now names that unit."""
        for node in ast.walk(statement):
            if isinstance(node, ast.ImportFrom) and (module := _imported_from(node)):
                node.module = f"{PACKAGE}.{self._unit_of(module)}"
            elif isinstance(node, ast.Constant) and node.value in self._files:
                node.value = self._unit_of(str(node.value))
        return statement


def _dotted(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _imported_from(node: ast.AST) -> str | None:
    if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(f"{PACKAGE}."):
        return str(node.module).removeprefix(f"{PACKAGE}.")
    return None


def _without_unused_shared_parts(statements: list[Statement]) -> list[Statement]:
    while True:
        nodes = [node for statement in statements for node in ast.walk(statement.node)]
        used = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        kept = [
            statement
            for statement in statements
            if not statement.file.startswith(_SHARED) or used & set(globals_of(statement.node))
        ]
        if len(kept) == len(statements):
            return kept
        statements = kept


def _without_repeated_imports(statements: list[Statement]) -> list[Statement]:
    seen: set[tuple[str | None, str]] = set()
    for _, node in statements:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            node.names = [alias for alias in node.names if (module, alias.name) not in seen]
            seen.update((module, alias.name) for alias in node.names)
    return [statement for statement in statements if getattr(statement.node, "names", True)]


def _refuse_twins(names: list[str], complaint: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"{complaint} {name}: rename one")
