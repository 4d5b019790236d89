"""Corne: 12 x 3 cells and six thumb keys. Its default keymap is the split42's.

The LED order is that of the 27-LED revisions, whose first six are underglow.
"""

from kmk_mines import Layout

# fmt: off
LAYOUT = Layout(12, 3, controls=(36, 37, 40, 41), leds=(
    24, 23, 18, 17, 10, 9,  9, 10, 17, 18, 23, 24,
    25, 22, 19, 16, 11, 8,  8, 11, 16, 19, 22, 25,
    26, 21, 20, 15, 12, 7,  7, 12, 15, 20, 21, 26,
                14, 13, 6,  6, 13, 14,
))
# fmt: on
