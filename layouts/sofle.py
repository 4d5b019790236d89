"""Sofle v2, as in KMK's boards/sofle: five rows of 12 keys, of which four are cells."""

from kmk_mines import Layout

LAYOUT = Layout(12, 4, controls=(48, 49, 58, 59))
