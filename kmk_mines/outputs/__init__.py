"""Ways to show a frame. They know sheets, never games."""
