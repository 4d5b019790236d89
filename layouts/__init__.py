"""For each keyboard: its cells and controls, and a default keymap."""
