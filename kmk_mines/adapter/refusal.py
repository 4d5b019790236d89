"""Tells an open terminal why a long hold of Hyper was only Hyper."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Settings


def explain(settings: Settings) -> None:
    reason = f"the keyboard was awake. It is idle after {settings['idle_seconds']} s"
    if settings["start"] != "hyper":
        reason = 'MINES_START is "' + settings["start"] + '"'
    elif settings["idle_style"] == "iddqd":
        reason = "the idle style is iddqd. Use KC.MINES, or edit MINES_IDLE_STYLE"
    print("Mines: Hyper started no game:", reason)
