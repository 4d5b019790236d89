"""Lossless receiving on a PIO link, whose state machine holds only two packets.

DMA copies each byte to the top of a 32-bit word in a ring, which zeroes the word's low byte.
Reading sets that byte again, so it tells fresh words from old ones.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rp2pio import StateMachine

_WORD = const(4)
_OLD = b"\x01"


class Ring:
    def __init__(self, receiver: StateMachine, size: int) -> None:
        """`size` is how many bytes it can hold: a power of two."""
        self._receiver = receiver
        self._words = bytearray(_OLD * (size * _WORD))
        self._wrap = size * _WORD - 1
        self._at = 0  # Negative while the place of the DMA is unknown.
        receiver.background_read(loop=memoryview(self._words).cast("I"))

    def read(self, into: bytearray) -> int:
        """Return how many bytes there were."""
        words, at = self._words, self._at
        if at < 0:
            at = self._find_oldest()
        if at < 0 or words[at]:
            return 0
        if not words[at - _WORD]:
            # The DMA has lapped us, so the order is lost. Drop it all and find the place again.
            words[:] = _OLD * len(words)
            self._at = -1
            return 0
        count = 0
        most = len(into)
        wrap = self._wrap
        while count < most and not words[at]:
            words[at] = 1
            into[count] = words[at + 3]
            at = (at + _WORD) & wrap
            count += 1
        self._at = at
        return count

    def _find_oldest(self) -> int:
        words = self._words
        at = words.find(b"\x00")
        if at == 0 and not words[-_WORD]:
            at = (words.rfind(_OLD * _WORD) + _WORD) & self._wrap  # The fresh words wrap around.
        return at & -_WORD

    def close(self) -> None:
        self._receiver.stop_background_read()
