"""Takes the annotations out of a source: the chip would keep each name in them for ever."""

import ast
from collections.abc import Iterator
from functools import cache

_Span = tuple[int, int, bytes]  # From, to, and what takes its place.


@cache
def without_annotations(source: bytes) -> bytes:
    """Every line keeps its number."""
    for start, end, text in sorted(_annotations(source), reverse=True):
        newlines = b"\\\n" * source.count(b"\n", start, end)
        source = source[:start] + text + newlines + source[end:]
    return source


def _annotations(source: bytes) -> Iterator[_Span]:
    line_starts = [0, 0]
    for line in source.splitlines(keepends=True):
        line_starts.append(line_starts[-1] + len(line))

    def start(node: ast.expr) -> int:
        return line_starts[node.lineno] + node.col_offset

    def end(node: ast.expr) -> int:
        return line_starts[node.end_lineno or node.lineno] + (node.end_col_offset or 0)

    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.AnnAssign(target, hint, None):
                yield start(target), end(hint), b"pass"
            case ast.AnnAssign(_, hint) | ast.arg(_, ast.expr() as hint):
                yield source.rindex(b":", 0, start(hint)), end(hint), b""
            case ast.FunctionDef(returns=ast.expr() as hint):
                yield source.rindex(b" ->", 0, start(hint)), end(hint), b""
