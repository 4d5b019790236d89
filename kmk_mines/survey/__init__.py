"""The unit that finds out, once, what the keyboard has and what was saved."""
