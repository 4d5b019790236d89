"""The save: a log of whole records in one region of `nvm`. docs/save.md gives the format.

The last valid record counts. A new one goes onto blank bytes, which on an RP2040 needs no erase,
so a write that is cut short leaves the one before it in charge. Only a full region is erased.
"""

from __future__ import annotations

from array import array
from binascii import crc32

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SIZE = const(2048)
MAGIC = b"KM\x01"  # Then the count of fields, the fields, and four bytes of checksum.
_BLANK = b"\xff"
_WINDOW = const(64)  # Read at a time, since a large block may fail on a fragmented heap.


class Region:
    def __init__(self, nvm: Any, at: int) -> None:
        self.used = 0  # How many bytes were in use at the latest `read`.
        self._nvm = nvm
        self._at = at

    def read(self) -> array[int] | None:
        """The last valid record's fields, if any."""
        nvm, at = self._nvm, self._at
        self.used = 0
        for start in range(SIZE - _WINDOW, -1, -_WINDOW):
            window = bytes(nvm[at + start : at + min(start + _WINDOW + 3, SIZE)])
            size = len(window.rstrip(_BLANK))
            self.used = self.used or size and start + size
            first = window.rfind(MAGIC, 0, len(window) - 1)
            while first >= 0:
                end = start + first + 8 + 2 * window[first + 3]
                record = bytes(nvm[at + start + first : at + min(end, SIZE)])
                if end <= SIZE and record == _encode(record[4:-4]):
                    self.used = max(self.used, end)
                    return array("H", record[4:-4])
                first = window.rfind(MAGIC, 0, first)
        return None

    def is_foreign(self) -> bool:
        """Whether it holds something, and no save. Some chips' nvm begins as zeros."""
        if self.read() is not None or not self.used:
            return False
        windows = range(self._at, self._at + SIZE, _WINDOW)
        return any(any(self._nvm[start : start + _WINDOW]) for start in windows)

    def write(self, fields: array[int]) -> None:
        if self.read() == fields:
            return
        record, start = _encode(bytes(fields)), self._at + self.used
        if self.used + len(record) <= SIZE:
            self._nvm[start : start + len(record)] = record
        else:
            region = bytearray(_BLANK) * SIZE  # In one write, which is one erase.
            region[: len(record)] = record
            self._nvm[self._at : self._at + SIZE] = region
        if self.read() != fields:
            raise OSError("nvm did not keep what was written")


def _encode(payload: bytes) -> bytes:
    record = MAGIC + bytes((len(payload) // 2,)) + payload
    return record + crc32(record).to_bytes(4, "little")
