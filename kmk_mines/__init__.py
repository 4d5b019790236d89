"""Minesweeper on the keycaps, as a module for the KMK keyboard firmware."""

from kmk_mines.module import Mines

__all__ = ["Layout", "Mines"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.layout import Layout


def __getattr__(name: str) -> object:
    """Most keymaps name no Layout, and each file adds to the boot."""
    if name != "Layout":
        raise AttributeError(name)
    from kmk_mines.layout import Layout

    return Layout
