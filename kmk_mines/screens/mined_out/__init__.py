"""Mined Out: a title, and runs across five fields.

Its record holds a high score for each number of stars, the character, and the counts of runs
and wins. Without a snapshot it shows the title, which leaves one of only the chosen stars.
"""

from micropython import const

FIGURE = const(3)  # In the record.
RUNS = const(4)
WINS = const(5)
