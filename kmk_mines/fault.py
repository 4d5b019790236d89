"""Says why Mines is off, on the console."""

from __future__ import annotations

import traceback

from kmk_mines.resident.guard import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Note


def explain(error: Exception) -> Note:
    """Return the note for `watch`."""
    if isinstance(error, SetupError):
        print("Mines is off:", error.args[1])
        return error.args[0], error.args[1]
    print("Mines is off until the next restart; typing goes on. The cause:")
    traceback.print_exception(error)
    return "fault", repr(error)
