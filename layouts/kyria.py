"""Kyria: rows of 12, 12, 16 and 10 keys, for 12 x 3 cells. The upper thumb keys are not cells.

The LED order is from QMK's data for rev3, whose first six of 31 are underglow.
"""

from kmk_mines import Layout

# The outermost thumb keys are often encoders, so the controls are the ones next to them.
# fmt: off
LAYOUT = Layout(12, 3, controls=(41, 42, 47, 48), skip=(30, 31, 32, 33), leds=(
    30, 29, 28, 27, 26, 25,                  25, 26, 27, 28, 29, 30,
    24, 23, 22, 21, 20, 19,                  19, 20, 21, 22, 23, 24,
    18, 17, 16, 15, 14, 13, 12, 11,  11, 12, 13, 14, 15, 16, 17, 18,
                10,  9,  8,  7,  6,   6,  7,  8,  9, 10,
))
# fmt: on
LAYOUT.revision = "Kyria rev3"
