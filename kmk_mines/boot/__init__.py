"""The unit that runs once, in KMK's first pass, and builds the loop."""
