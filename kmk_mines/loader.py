"""Loading and unloading parts of the package. An import blocks for 25 ms per KB of source."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str, tidy: bool = True) -> Any:
    name = "kmk_mines." + name
    if name not in sys.modules:
        if tidy:
            gc.collect()  # Or what stays would be strewn among garbage, and leave no wide gap.
        __import__(name)
    return sys.modules[name]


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
