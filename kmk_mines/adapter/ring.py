"""Lossless receiving on a PIO link.

The state machine itself holds only two packets, so a garbage collection would lose key events.
DMA copies each byte to the top of a 32-bit word in a ring, which zeroes the word's low byte.
Reading sets that byte again, so it tells fresh words from old ones.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rp2pio import StateMachine

_WORD = 4
_SIZE = 128 * _WORD  # 32 packets
_WRAP = _SIZE - 1
_OLD = b"\x01"


class Ring:
    def __init__(self, receiver: StateMachine) -> None:
        self._receiver = receiver
        self._words = bytearray(_OLD * _SIZE)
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
            words[:] = _OLD * _SIZE
            self._at = -1
            return 0
        count, most = 0, len(into)
        while count < most and not words[at]:
            words[at] = 1
            into[count] = words[at + 3]
            at = (at + _WORD) & _WRAP
            count += 1
        self._at = at
        return count

    def _find_oldest(self) -> int:
        words = self._words
        at = words.find(b"\x00")
        if at == 0 and not words[-_WORD]:
            at = (words.rfind(_OLD * _WORD) + _WORD) & _WRAP  # The fresh words wrap around.
        return at & -_WORD

    def close(self) -> None:
        self._receiver.stop_background_read()
