"""Lily58 and its relatives: 12 x 4 cells. The two inner keys are not cells.

KMK's keymaps list those two in one of two places, so there are two layouts. The LED order is from
QMK's data for the Aurora Lily58 rev1, whose first five of 34 are underglow.
"""

from kmk_mines import Layout

# fmt: off
_UPPER_LEDS = (
     5,  6,  7,  8,  9, 10,   5,  6,  7,  8,  9, 10,
    11, 12, 13, 14, 15, 16,  11, 12, 13, 14, 15, 16,
    17, 18, 19, 20, 21, 22,  17, 18, 19, 20, 21, 22,
)

# Rows of 12, 12, 12, 14 and 8 keys, as on the Aurora Lily58 and the Lulu.
LAYOUT = Layout(12, 4, controls=(50, 51, 56, 57), skip=(42, 43), leds=_UPPER_LEDS + (
    23, 24, 25, 26, 27, 28, 29,  23, 24, 25, 26, 27, 28, 29,
                30, 31, 32, 33,  30, 31, 32, 33,
))

# Rows of 12, 12, 12, 12 and 10 keys, as in KMK's boards/lily58.
LAYOUT_INNER_KEYS_LAST = Layout(12, 4, controls=(48, 49, 56, 57), leds=_UPPER_LEDS + (
    23, 24, 25, 26, 27, 28,  24, 25, 26, 27, 28, 29,
        30, 31, 32, 33, 29,  23, 30, 31, 32, 33,
))
# fmt: on
LAYOUT.revision = LAYOUT_INNER_KEYS_LAST.revision = "Aurora Lily58 rev1"
