"""Minesweeper on the keycaps, as a module for the KMK keyboard firmware."""

__version__ = "0.3.0"

try:
    from kmk_mines.resident import Layout, Mines
except Exception as error:  # This file and the placeholder are never compiled, so they always run.
    print("Mines is damaged, or compiled for another version of CircuitPython:", repr(error))
    from kmk_mines.placeholder import Layout, Mines  # type: ignore[assignment]
