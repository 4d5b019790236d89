"""Looks into the owner's keymap."""

from __future__ import annotations

from kmk_mines.resident.guard import SetupError
from kmk_mines.resident.keys import argument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Key, Keyboard, Settings


def parts_of(key: Key) -> list[Key]:
    """The key, and all that it can become as a hold-tap, tap dance, sticky key or layer key."""
    parts = [key]
    for part in parts:  # Which grows: the stack has no room for recursion.
        if not hasattr(part, "modifier"):
            inner = [argument(part, name) for name in ("tap", "hold", "key", "kc")]
            for other in inner + list(argument(part, "keys") or ()):
                if other and other not in parts:
                    parts.append(other)
    return parts


def find_layout(keyboard: Keyboard, arguments: Settings) -> Any:
    """That of `Mines()`, of mines_layout.py or of a shipped board, or None. It is unchecked."""
    if arguments.get("layout"):
        return arguments["layout"]
    try:
        import mines_layout
    except MemoryError:
        raise
    except Exception as error:
        if isinstance(error, ImportError) and "mines_layout" in str(error):
            return getattr(keyboard, "mines_layout", None)
        words = f"mines_layout.py fails with {repr(error)}. Mend it, or delete it"
        raise SetupError("layout", words) from None
    return getattr(mines_layout, "LAYOUT", mines_layout)
