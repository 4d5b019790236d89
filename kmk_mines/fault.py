"""Says what has gone wrong, on the console."""

from __future__ import annotations

import gc
import traceback

from micropython import const

from kmk_mines.resident.guard import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Note

_GAME_KB = const(40)  # With an OLED, which needs the most.


def explain(error: Exception) -> Note:
    """Return the note for `watch`."""
    if isinstance(error, MemoryError):
        # This file's import has ended with a collection, so the figure is right.
        free_kb = gc.mem_free() >> 10  # type: ignore[attr-defined]
        words = f"a game needs up to {_GAME_KB} KB of RAM, and {free_kb} KB are free"
        print("Mines: out of memory:", words)
        return "memory", words
    if isinstance(error, SetupError):
        print("Mines is off:", error.args[1])
        return error.args[0], error.args[1]
    print("Mines is off until the next restart; typing goes on. The cause:")
    traceback.print_exception(error)
    return "fault", repr(error)
