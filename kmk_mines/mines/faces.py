"""The faces of the Mines sheet. The sheet is built from these names."""

BLANK = 0
EMPTY = 1  # The numbers 1 to 8 follow.
CLOSED = 10
FLAG = 11
MINE = 12
HIT = 13
WRONG_FLAG = 14
SAFE_HINT = 15
FLAG_HINT = 16
HIDE = 17
COUNTER = 18
LEVEL = 19
BOOM = 20
NEW = 21
NEXT = 22
TIME = 23
SHINE = 23  # Added to a face from EMPTY to FLAG, it gives the same cell, lit up.

# The header's numbers.
COUNTER_NUMBER = 0
LEVEL_NUMBER = 1
TIME_NUMBER = 2
