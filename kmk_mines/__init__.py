"""Minesweeper on the keycaps, as a module for the KMK keyboard firmware."""

__version__ = "0.2.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.layout import Layout

try:
    from kmk_mines.module import Mines
except Exception as error:  # This file and the placeholder are never compiled, so they always run.
    print("Mines is damaged, or compiled for another version of CircuitPython:", repr(error))
    from kmk_mines.placeholder import Layout, Mines  # type: ignore[assignment]

__all__ = ["Layout", "Mines"]


def __getattr__(name: str) -> object:
    """Most keymaps name no Layout, and each file adds to the boot."""
    if name != "Layout":
        raise AttributeError(name)
    try:
        from kmk_mines.layout import Layout
    except Exception:  # The guard loads that file too, and reports it.
        from kmk_mines.placeholder import Layout  # type: ignore[assignment]
    return Layout
