"""Code that is loaded only while it is needed, a file a pass. No other file unloads anything."""

from __future__ import annotations

import gc
import sys

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any, TypeVar, TypeVarTuple, Unpack

    from kmk_mines.protocols import Late, Loading

    Value = TypeVar("Value")
    Arguments = TypeVarTuple("Arguments")

RUNS_FROM_SOURCES = __file__.endswith(".py")  # Then a file takes up to half a second to load.
_WIDE_GAP = const(1400)


def late(
    load: Callable[[Unpack[Arguments]], Loading[Value]], *arguments: Unpack[Arguments]
) -> Late[Value]:
    return _Late(load, arguments)


def has_room(size: int) -> bool:
    gc.collect()
    return bool(gc.mem_free() >= size)  # type: ignore[attr-defined]


def unload(module: ModuleType) -> None:
    """Its code lives on for as long as anything that it made does."""
    if sys.modules.pop(module.__name__, None):
        package, child = module.__name__.rsplit(".", 1)
        delattr(sys.modules[package], child)


class _Late:
    def __init__(self, load: Callable[..., Loading[Any]], arguments: tuple[Any, ...]) -> None:
        self.value: Any = None
        self._load = load
        self._arguments = arguments
        self._modules: tuple[ModuleType, ...] = ()
        self._steps: Loading[Any] | None = None

    def step(self) -> bool:
        if self.value:
            return False
        if not self._steps:
            gc.collect()  # Or what stays would be strewn among garbage, and fragment the heap.
            self._steps = self._load(*self._arguments)
            return True
        kept_gap = _make_room_to_compile() if RUNS_FROM_SOURCES else []
        try:
            module = next(self._steps)
            if module:
                self._modules = (module,) + self._modules
        except StopIteration as end:
            self.value = end.value
            self._steps = None
        except Exception:
            self.drop()
            raise
        kept_gap.clear()
        return True

    def get(self) -> Any:
        while self.step():
            pass
        return self.value

    def drop(self) -> None:
        for module in self._modules:
            unload(module)
        self._steps = self.value = None
        self._modules = ()


def _make_room_to_compile() -> list[int]:
    """The compiler fills the heap with small things, and only then asks for a wide one.

    Garbage keeps the wide gaps until that request finds none, which starts a collection.
    What this returns keeps one gap to the end, for inflating pictures.
    """
    gc.collect()
    kept: list[int] = []
    try:
        kept = [0] * (_WIDE_GAP // 4)
        for _ in range(2):
            bytearray(_WIDE_GAP)
    except MemoryError:
        pass
    return kept
