"""The two ways to start: KC.MINES, and Hyper."""

from __future__ import annotations

from kmk.keys import ModifierKey, make_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.protocols import Key


def register_start_key(on_press: Callable[..., None]) -> None:
    """KC.MINES must exist before the keymap is built, or KMK turns it into KC.NO."""
    make_key(names=("MINES",), on_press=on_press)


def is_hyper(key: Key) -> bool:
    return isinstance(key, ModifierKey) and (key.code | key.code >> 4) & 15 == 15


def is_only_hyper(keys: set[Key]) -> bool:
    """Four separate modifier keys are four entries, so they do not count."""
    return len(keys) == 1 and is_hyper(next(iter(keys)))
