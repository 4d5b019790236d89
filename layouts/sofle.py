"""Sofle v2, as in KMK's boards/sofle: five rows of 12 keys, of which four are cells.

The LED order is from QMK's data for the Sofle RGB (sofle/rev1), whose first seven of 36 are
under no key. The two encoders have none.
"""

from kmk_mines import Layout

# fmt: off
LAYOUT = Layout(12, 4, controls=(48, 49, 58, 59), leds=(
    11, 12, 21, 22, 31, 32,  32, 31, 22, 21, 12, 11,
    10, 13, 20, 23, 30, 33,  33, 30, 23, 20, 13, 10,
     9, 14, 19, 24, 29, 34,  34, 29, 24, 19, 14,  9,
     8, 15, 18, 25, 28, 35,  35, 28, 25, 18, 15,  8,
     7, 16, 17, 26, 27, -1,  -1, 27, 26, 17, 16,  7,
))
# fmt: on
LAYOUT.revision = "Sofle RGB"
