"""What the keyboard and `kmk-mines setup` must agree on in a lesson."""

from micropython import const

# The computer gives each LED one of these, by its place here.
COLOURS = (0, 0x202020, 0x0020FF, 0x005008, 0xFFD000, 0xFF50FF, 0xFF0800, 0x808080)
MOST_LEDS = const(126)  # On a half. Two share each of the link's registers.

# Their checksum tells one keyboard's drive from another's. boot_out.txt has the chip's own number.
TELLING_FILES = ("boot_out.txt", "code.py", "main.py", "kb.py", "pog.json")
