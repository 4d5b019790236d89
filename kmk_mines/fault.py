"""Says what has gone wrong, on the console. Each function returns the note for `watch`."""

from __future__ import annotations

import gc
import traceback

from micropython import const

from kmk_mines.resident.guard import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Note

_GAME_KB = const(40)  # With an OLED, which needs the most.


def tell_of_a_shortage() -> Note:
    free_kb = gc.mem_free() >> 10  # type: ignore[attr-defined]
    words = f"a game needs up to {_GAME_KB} KB of RAM, and {free_kb} KB are free"
    print("Mines: out of memory:", words)
    return "memory", words


def tell_why_it_is_off(error: Exception) -> Note:
    if isinstance(error, SetupError):
        print("Mines is off:", error.args[1])
        return error.args[0], error.args[1]
    print("Mines is off until the next restart; typing goes on. The cause:")
    traceback.print_exception(error)
    return "fault", repr(error)
