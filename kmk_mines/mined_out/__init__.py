"""Mined Out: a title screen and a run, loaded one at a time."""

from micropython import const

# The save's fields: a high score for each number of stars, and the character.
BEST = const(9)
FIGURE = const(12)
