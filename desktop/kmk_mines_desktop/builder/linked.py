"""This program's module, linked. It needs no compiler, so the site can use it too."""

import ast
import re
from collections.abc import Mapping
from functools import cache

from kmk_mines_desktop.builder.linker import PACKAGE, Unit, link
from kmk_mines_desktop.builder.short_names import renamed, short_names
from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.paths import MODULE

_PLACE = re.compile(rf'File "{PACKAGE}\.([\w.]+)", line (\d{{1,9}})(, in \S+)?')


@cache
def module_sources() -> Mapping[str, bytes]:
    return read_folder(MODULE)


@cache
def units() -> list[Unit]:
    return link(module_sources())


@cache
def names() -> dict[str, str]:
    """The short form of each of the module's own names."""
    return short_names(module_sources(), units())


@cache
def linked_code() -> Mapping[str, bytes]:
    """Each unit, by its place in the package."""
    return {
        unit.name.replace(".", "/") + ".py": _as_text(renamed(unit.tree, names())).encode()
        for unit in units()
    }


def with_source_lines(traceback: str) -> str:
    """A traceback from the compiled build, with each place as it is in the sources."""

    def in_the_sources(place: re.Match[str]) -> str:
        origin = _origins(place[1]).get(int(place[2]))
        return 'File "{}/{}", line {}'.format(PACKAGE, *origin) if origin else place[0]

    return _PLACE.sub(in_the_sources, traceback)


def _as_text(tree: ast.Module) -> str:
    """`unparse` writes `a, b = (c, d)`. With those brackets the chip would allocate a tuple."""
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Tuple()], ast.Tuple() as values):
                node.value = ast.Name(ast.unparse(values)[1:-1])
    return ast.unparse(tree)


@cache
def _origins(name: str) -> dict[int, tuple[str, int]]:
    return next((unit.origins() for unit in units() if unit.name == name), {})
