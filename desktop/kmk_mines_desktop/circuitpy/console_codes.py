"""What the module sends to learn who is at the other end of the console."""

GREETING = b"\x1b[?6463l"  # `watch` answers it, and a terminal ignores it.
QUESTION = b"\x1b[5n\x1b[6n" + GREETING  # A terminal answers one of the first two.
