"""The mirror keeps the other half's frame equal to the USB half's, over a link that may lose bytes.

Only state crosses, never commands, so repeating it heals any fault. Registers 0-47 are the
faces of the other half's keys, in keymap order; the header follows; the last is the greeting.
Nothing else is sent until the other half has answered a greeting of the same version.
"""

from micropython import const

# A register travels as one of KMK's packets, with OURS added to its number and to its value.
PACKET_START = const(0xB2)
OURS = const(0xC0)

FIRST_HEADER = const(48)
GREETING = const(63)

# A greeting is VERSION plus, from the other half, these flags.
VERSION = const(3 << 2)
HEARD_YOU = const(1)
SHOWS_KEYS = const(2)
LESSON = const(63)  # In its place, from the USB half. The other registers then hold colours.

GREETING_MS = const(400)
# A half without this module takes a greeting for activity, so they do not go on for ever.
GREETING_TRIES = const(6)
