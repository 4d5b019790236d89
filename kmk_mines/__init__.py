"""Minesweeper on the keycaps, as a module for the KMK keyboard firmware."""

from kmk_mines.layout import Layout
from kmk_mines.module import Mines

__all__ = ["Layout", "Mines"]
