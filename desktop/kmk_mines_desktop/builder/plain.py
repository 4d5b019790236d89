"""Takes out of one source file all that the chip has no use for."""

import ast
from collections.abc import Mapping

Constants = Mapping[str, Mapping[str, int]]  # By module, then by name.

_ONLY_FOR_TOOLS = ("__future__", "micropython")


def constants_in(tree: ast.Module) -> dict[str, int]:
    values: dict[str, int] = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                values[name] = eval(ast.unparse(value), {}, values)
    return values


def make_plain(tree: ast.Module, constants: Constants) -> ast.Module:
    """Without docstrings and types, and with each `const` replaced by its value."""
    values = constants_in(tree)
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            known = constants.get(node.module or "", {})
            values |= {alias.name: known[alias.name] for alias in node.names if alias.name in known}
    plain: ast.Module = _Plain(values).visit(tree)
    return ast.fix_missing_locations(plain)


class _Plain(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, int]) -> None:
        self._values = values

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.body = node.body or [ast.Pass()]
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        return node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | None:
        return None if ast.unparse(node.test) == "TYPE_CHECKING" else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        is_gone = ast.unparse(node.targets[0]) in ("TYPE_CHECKING", *self._values)
        return None if is_gone else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if not node.value:
            return None
        return self.generic_visit(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        node.names = [alias for alias in node.names if alias.name not in self._values]
        return node if node.names and node.module not in _ONLY_FOR_TOOLS else None

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(self._values[node.id]) if node.id in self._values else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        """CircuitPython makes the same call of it, but the compiler for version 8 cannot."""
        template, fields = "", []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                if part.format_spec or part.conversion != -1:
                    raise ValueError(f"line {node.lineno}: an f-string may have only plain fields")
                template += "{}"
                fields.append(self.visit(part.value))
            else:
                template += ast.literal_eval(part).replace("{", "{{").replace("}", "}}")
        return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), fields, [])
