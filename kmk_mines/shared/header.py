"""A frame's header, and the faces that mean the same on every page.

Every field and face fits in six bits, so each can cross the link as one register.
"""

from micropython import const

MODE = const(0)
IDLE_STYLE = const(1)
BRIGHTNESS = const(2)  # 1 to FULL_BRIGHTNESS
CONTENT = const(3)  # From here: outside a game the active layers, and in one the numbers.
LAYERS_END = const(7)
THEME = const(13)
LANGUAGE = const(14)
HEADER_SIZE = const(15)

# A face may show a number, which is named by its first field. A long one takes three fields in
# place of two, so the second long one overlaps the first of the others.
NUMBERS = (7, 9, 11)
LONG_NUMBERS = (3, 6)
# In Mines, the first long one is the seed of today's board. A smaller number there means nothing.
LEAST_SEED = const(39_000)

FULL_BRIGHTNESS = const(50)
HIDE_FACE = const(1)  # The one face that every page has, after the blank.
NO_FACE = const(255)
