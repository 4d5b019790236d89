"""Mined Out: a title, and runs across five fields.

Its record holds a high score for each number of stars, and then the character. Without a snapshot
it shows the title, which leaves one of only the stars that were chosen.
"""

from micropython import const

FIGURE = const(3)  # In the record.
