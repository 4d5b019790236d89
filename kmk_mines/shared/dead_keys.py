"""The keys that do nothing, and so may have no switch."""

from __future__ import annotations

from kmk.keys import KC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Key


def dead_keys() -> list[Key | None]:
    """Only those that KMK has made already, since making one takes much of the stack."""
    return [None] + [KC[name] for name in KC if name in ("NO", "TRNS")]
