"""Compiling as CircuitPython does, for files and for the text given to `eval` and `exec`."""

import __future__

import ast
import inspect
import marshal
import sys
from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any

from kmk_mines_desktop.circuitpy.source_text import as_python, encoding_mark, without_leading_zeros
from kmk_mines_desktop.circuitpy.versions import Version

_NEVER_EVALUATED = __future__.annotations.compiler_flag
COUNT_A_TURN = "__count_a_turn__"  # Called in each loop of the owner's, which may be endless.
_NOT_THE_OWNERS = ("/kmk/", "/kmk_mines/", "/lib/kmk_mines/")


def compile_file(source: bytes, path: str, version: Version) -> CodeType:
    """A copy for each chip: Python tunes code to the classes that it meets, and theirs differ."""
    code: CodeType = marshal.loads(_compiled_once(source, path, version))
    return code


@cache
def _compiled_once(source: bytes, path: str, version: Version) -> bytes:
    if mark := encoding_mark(source):
        raise SyntaxError(f"CircuitPython cannot read {mark}; save as UTF-8", (path, 1, 1, ""))
    if b"\0" in source:
        line = source.count(b"\n", 0, source.index(b"\0")) + 1
        raise SyntaxError("a zero byte; the file may be damaged", (path, line, 1, ""))
    return marshal.dumps(_compile(as_python(source), path, "exec", version))


def text_runner(run: Callable[..., Any], version: Version) -> Callable[..., Any]:
    """`run` is `eval` or `exec`. As on a chip, the text cannot see a function's variables."""

    def run_text(text: Any, names: Any = None, local_names: Any = None) -> Any:
        caller = sys._getframe(1)
        if names is None:
            names = caller.f_globals
            local_names = (
                names if caller.f_code.co_flags & inspect.CO_OPTIMIZED else caller.f_locals
            )
        names.setdefault("__builtins__", caller.f_builtins)
        if isinstance(text, str | bytes):
            source = as_python(text.encode() if isinstance(text, str) else text)
            source = source.strip() if run is eval else source
            text = _compile(source, "<string>", run.__name__, version)
        return run(text, names, local_names)

    return run_text


def _with_counted_loops(text: str, path: str, mode: str) -> Any:
    tree = ast.parse(text, path, mode)
    for loop in [node for node in ast.walk(tree) if isinstance(node, ast.While | ast.For)]:
        count = ast.Expr(ast.Call(ast.Name(COUNT_A_TURN, ast.Load()), [], []))
        loop.body.insert(0, ast.fix_missing_locations(ast.copy_location(count, loop)))
    return tree


def _compile(text: str, path: str, mode: str, version: Version) -> CodeType:
    text = without_leading_zeros(text) if version < (10,) else text
    try:
        code = text if path.startswith(_NOT_THE_OWNERS) else _with_counted_loops(text, path, mode)
        compiled: CodeType = compile(code, path, mode, _NEVER_EVALUATED, dont_inherit=True)
        return compiled
    except SyntaxError as error:
        if "leading zeros" in error.msg:
            error.msg = "from CircuitPython 10 on, a number cannot begin with 0, as in 007"
        elif "too many" in error.msg:
            error.msg = "it is nested too deeply"
        raise
    except (RecursionError, MemoryError):
        raise SyntaxError("it is nested too deeply", (path, 1, 1, "")) from None
