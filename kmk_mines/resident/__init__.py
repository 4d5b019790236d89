"""The unit that is always in RAM: all that runs while the keyboard types."""

from kmk_mines.resident.layout import Layout
from kmk_mines.resident.module import Mines
