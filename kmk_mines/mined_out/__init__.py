"""Mined Out: a title screen and a run, loaded one at a time."""

# The save's fields: a high score for each number of stars, and the character.
BEST = 9
FIGURE = 12
