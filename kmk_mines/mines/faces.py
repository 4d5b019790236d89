"""The faces of the Mines page, after the blank and Hide. The page is built from these names."""

EMPTY = 2  # The numbers 1 to 8 follow.
CLOSED = 11
FLAG = 12
MINE = 13
HIT = 14
WRONG_FLAG = 15
SAFE_HINT = 16
FLAG_HINT = 17
MENU = 18
COUNTER = 19
LEVEL = 20
BOOM = 21
NEW = 22
NEXT = 23
TIME = 24
SHINE = 23  # Added to a face from EMPTY to FLAG, it gives the same cell, lit up.
