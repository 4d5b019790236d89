"""Keeps what only CPython has out of the keyboard's code, on machines without the emulator."""

import ast

import pytest

from kmk_mines_desktop.paths import MODULE, SHIPPED

FILES = [
    *(file for file in sorted(MODULE.rglob("*.py")) if file.name != "protocols.py"),
    *sorted(SHIPPED.glob("boards/*.py")),
    *sorted(SHIPPED.glob("layouts/*.py")),
    SHIPPED / "code.py",
]
MODULES = """
    __future__ __main__ array binascii gc math os random struct sys time traceback zlib
    bitmaptools busio digitalio displayio i2cdisplaybus keypad microcontroller rp2pio storage
    micropython neopixel
    supervisor usb_cdc adafruit_displayio_ssd1306 adafruit_pixelbuf neopixel_write
    kmk kmk_mines mines_layout boards layouts
"""
METHODS = "ljust rjust zfill bit_count removeprefix removesuffix shuffle sample casefold title"
SYNTAX = (ast.Match, ast.TryStar, ast.AsyncFunctionDef)
LARGEST_FILE = 10_000  # Compiling needs about 2.5 times a file's size in free heap.


def run_on_the_keyboard(node):
    """Every node but annotations and what is only for the type checker."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    yield node
    for name, value in ast.iter_fields(node):
        if name not in ("annotation", "returns"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from run_on_the_keyboard(child)


def problem_with(node):
    match node:
        case ast.Import(names=[ast.alias(name=name), *_]) | ast.ImportFrom(module=name):
            return name.split(".")[0] not in MODULES.split() or name == "kmk_mines.protocols"
        case ast.List(elts=items) | ast.Tuple(elts=items, ctx=ast.Load()) | ast.Set(elts=items):
            return any(isinstance(item, ast.Starred) for item in items)
        case ast.FormattedValue(conversion=conversion):  # CircuitPython 8 has no !r.
            return conversion != -1
        case ast.Dict(keys=keys):
            return None in keys
        case ast.Call(func=ast.Name(id="next"), args=[_, _]):
            return True
        case ast.Call(func=ast.Name(id="zip"), keywords=[_]):
            return True
        case ast.Attribute(attr=name):
            return name in METHODS.split()
        case ast.arguments(posonlyargs=[_, *_]):
            return True
        case ast.Assign(targets=[ast.Tuple(elts=[_, _, _, *_])], value=ast.Tuple()):
            return True  # It runs, but allocates a tuple: up to 0.3 ms on a full heap.
    return isinstance(node, SYNTAX)


def problems(source):
    nodes = run_on_the_keyboard(ast.parse(source))
    return [ast.unparse(node) for node in nodes if problem_with(node)]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.relative_to(SHIPPED).as_posix())
def test_a_keyboard_file_is_circuitpython(file):
    assert problems(file.read_text(encoding="utf-8")) == []
    assert file.stat().st_size < LARGEST_FILE


@pytest.mark.parametrize(
    "source",
    [
        "import typing",
        "from dataclasses import dataclass",
        "[*a]",
        "{**a}",
        "next(a, None)",
        "a.ljust(3)",
        "def f(a, /): pass",
        "match a:\n case 1: pass",
        "a, b, c = d, e, f",
    ],
)
def test_the_check_catches(source):
    assert problems(source)
