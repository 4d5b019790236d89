"""Lily58 and its relatives: 12 x 4 cells. The two inner keys are not cells.

KMK's keymaps list those two in one of two places, so there are two layouts.
"""

from kmk_mines import Layout

# Rows of 12, 12, 12, 14 and 8 keys, as on the Aurora Lily58 and the Lulu.
LAYOUT = Layout(12, 4, controls=(50, 51, 56, 57), skip=(42, 43))

# Rows of 12, 12, 12, 12 and 10 keys, as in KMK's boards/lily58.
LAYOUT_INNER_KEYS_LAST = Layout(12, 4, controls=(48, 49, 56, 57))
