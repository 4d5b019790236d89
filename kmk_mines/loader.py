"""Loading and unloading parts of the package. An import blocks for 25 ms per KB of source."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> Any:
    name = "kmk_mines." + name
    if name not in sys.modules:
        __import__(name)
    return sys.modules[name]


def unload(name: str) -> None:
    """With its children. A module's RAM comes back only once its package has forgotten it too."""
    name = "kmk_mines." + name
    if name in sys.modules:
        if hasattr(sys.modules.pop(name), "__path__"):
            for child in [other for other in sys.modules if other.startswith(name + ".")]:
                del sys.modules[child]
        package, child = name.rsplit(".", 1)
        delattr(sys.modules[package], child)
