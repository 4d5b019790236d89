"""The unit that sets one wire up for both ways, at boot."""
