"""`kmk-mines setup`: the owner teaches the rows, the controls and the LEDs by pressing keys."""
