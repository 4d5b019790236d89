"""Reads the heap of emulated chips, after a collection."""

import struct
from typing import NamedTuple

from .trace import chip_script

_BLANK = 0xFFFFFFFF


class Heap(NamedTuple):
    free: int
    largest: int  # Block, to 128 bytes and up to 8 KB.


class Gauge:
    def __init__(self, pin):
        self._pin = pin
        self._count = 0

    def files(self, keymap, entry="code.py"):
        """For the drive: the gauge, and this keymap with it."""
        gauge = chip_script("gauge.py").replace(b"_ASKED", str(self._pin).encode())
        return {"gauge.py": gauge, entry: b"import gauge\n" + keymap}

    def read(self, rig):
        """For each chip."""
        at, self._count = 8 * self._count, self._count + 1
        for chip in rig.chips:
            chip.drive(self._pin, self._count % 2)
        for _ in range(400):
            rig.run(50)
            heaps = [Heap(*struct.unpack_from("<II", chip.nvm, at)) for chip in rig.chips]
            if all(heap.free != _BLANK for heap in heaps):
                return heaps
        raise AssertionError("the keymap is not running:\n" + rig.chips[0].console[-900:])
