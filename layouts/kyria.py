"""Kyria: rows of 12, 12, 16 and 10 keys, for 12 x 3 cells. The upper thumb keys are not cells."""

from kmk_mines import Layout

# The outermost thumb keys are often encoders, so the controls are the ones next to them.
LAYOUT = Layout(12, 3, controls=(41, 42, 47, 48), skip=(30, 31, 32, 33))
