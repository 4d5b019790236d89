"""Code that is loaded only while it is needed, a file a pass. No other file unloads anything."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any, TypeVar, TypeVarTuple, Unpack

    from kmk_mines.protocols import Late, Loading

    Value = TypeVar("Value")
    Arguments = TypeVarTuple("Arguments")

RUNS_FROM_SOURCES = __file__.endswith(".py")  # Then a file takes up to half a second to load.
GAP = None
if RUNS_FROM_SOURCES:
    from kmk_mines.app.gap import Gap

    GAP = Gap()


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
        if GAP:
            GAP.leave_to_the_compiler()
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
        finally:
            if GAP:
                GAP.keep()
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
