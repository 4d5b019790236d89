"""The faces of the Mines sheet. The sheet is built from these names."""

BLANK = 0
EMPTY = 1  # The numbers 1 to 8 follow.
CLOSED = 10
FLAG = 11
MINE = 12
HIT = 13
WRONG_FLAG = 14
HIDE = 15
COUNTER = 16
LEVEL = 17
BOOM = 18
NEW = 19
NEXT = 20

# The header's numbers.
COUNTER_NUMBER = 0
LEVEL_NUMBER = 1
