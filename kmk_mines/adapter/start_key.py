"""KC.MINES."""

from __future__ import annotations

from kmk.keys import make_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def register_start_key(on_press: Callable[..., None]) -> None:
    """KC.MINES must exist before the keymap is built, or KMK turns it into KC.NO."""
    make_key(names=("MINES",), on_press=on_press)
