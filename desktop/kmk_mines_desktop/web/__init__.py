"""`kmk-mines play`: the simulator in real time, behind a page on this computer."""
