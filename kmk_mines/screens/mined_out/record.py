"""Mined Out's fields of the save. They begin with a high score for each number of stars."""

from micropython import const

FIGURE = const(3)
RUNS = const(4)
WINS = const(5)
