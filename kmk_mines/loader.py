"""Loading and unloading parts of the package. Each import blocks the loop."""

from __future__ import annotations

import gc
import sys

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WIDE_GAP = const(1400)


def load(name: str, tidy: bool = True) -> Any:
    name = "kmk_mines." + name
    if name not in sys.modules:
        if tidy:
            gc.collect()  # Or what stays would be strewn among garbage, and leave no wide gap.
            if __file__.endswith(".py"):
                _hold_gaps()
        __import__(name)
    return sys.modules[name]


def _hold_gaps() -> None:
    """The compiler fills the heap with small things, and only then asks for a wide one.

    Garbage keeps the wide gaps until that request finds none, which starts a collection.
    """
    try:
        for _ in range(3):
            bytearray(_WIDE_GAP)
    except MemoryError:
        pass


def make(name: str, kind: str, *arguments: object) -> Any:
    """The one object of a class until its module is unloaded, which frees its constructor."""
    owner = getattr(load(name), kind)
    made = owner(*arguments)
    owner.__init__ = None
    return made


def unload(name: str) -> None:
    """A module's RAM comes back only once its package has forgotten it too."""
    name = "kmk_mines." + name
    if name in sys.modules:
        del sys.modules[name]
        package, child = name.rsplit(".", 1)
        delattr(sys.modules[package], child)
