"""A full heap fragments. So one wide gap is kept, for compiling and for inflating pictures."""

from __future__ import annotations

import gc

from micropython import const

_WORDS = const(480)
_OTHER_GAP_BYTES = const(1400)


class Gap:
    def __init__(self) -> None:
        self._words: list[int] = []

    def keep(self) -> None:
        try:
            self._words = self._words or [0] * _WORDS
        except MemoryError:
            pass  # There may be one the next time.

    def free(self) -> None:
        self._words.clear()  # At once, but for a stump at its start, which must go too.
        self._words = []

    def leave_to_the_compiler(self) -> None:
        """It fills the heap with small things, and only then asks for a wide one.

        Garbage keeps the wide gaps until that request finds none, which starts a collection.
        """
        gc.collect()
        try:
            bytearray(_OTHER_GAP_BYTES)
        except MemoryError:
            pass
        self._words = []
