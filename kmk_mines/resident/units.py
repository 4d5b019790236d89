"""Loads the units of code that come and go. No other file knows how."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PACKAGE = "kmk_mines."


def load(name: str) -> Any:
    """Import a file of this package, and leave no trace of it in `sys.modules`.

    So its code stays in RAM only while somebody holds a function or an object from it, and
    letting go of that is all it takes to drop the unit.
    """
    try:
        __import__(_PACKAGE + name)
        return sys.modules[_PACKAGE + name]
    finally:
        sys.modules.pop("mines_layout", None)  # The owner's, which is read only twice.
        for loaded in list(sys.modules):
            if loaded.startswith(_PACKAGE) and not loaded.startswith("kmk_mines.resident"):
                del sys.modules[loaded]
                if loaded.count(".") == 1:  # The package has it as an attribute too.
                    setattr(sys.modules["kmk_mines"], loaded[len(_PACKAGE) :], None)
