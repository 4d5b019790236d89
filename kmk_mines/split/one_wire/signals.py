"""The link both ways over one data wire. Loaded only with MINES_ONE_WIRE = "both_ways".

The half without USB owns the wire, and sends its keys exactly as KMK does. Between keys it sends
INVITE and lets go for a fixed time, in which the USB half may answer with one register. State
machines take both turns, so no stall of either half can stretch one.
"""

from micropython import const

# Bytes from the half without USB. No key event holds one from OURS up.
INVITE = const(0xED)
# Each of these counts once it has come twice. So does a greeting, which is OURS + 0 to 15.
OFFER = const(0xD2)  # Until one has come, the USB half has no answer ready, and cannot pull.
BAD_LINE = const(0xD4)
NO_MACHINE = const(0xD8)

OFFER_MS = const(400)
LOST_MS = const(1000)

# An answer is 20 levels, the lowest bit first: a start bit, then the register, the value and a
# check of seven bits. Slow edges only lose high levels, which the check always shows.
SILENCE = const(0xFFFFF)
PRESENT = const(0x2AAAA)  # The answer to an offer. No other has as many edges.
CHECK_TOTAL = const(126)  # Of the register, the value and the check.
