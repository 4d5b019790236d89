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

    from kmk_mines.half import Half

SIZE = const(2048)
MAGIC = b"KM\x01"  # Then the count of fields, the fields, and four bytes of checksum.
_BLANK = b"\xff"
_WINDOW = const(64)  # Read at a time, since the heap may have no wide gap.


def find_nvm(at: int) -> Any:
    """The board's nvm, if it has a region there."""
    import microcontroller  # Here, so that the rest of this file runs anywhere.

    nvm = getattr(microcontroller, "nvm", None)
    return nvm if nvm and 0 <= at <= len(nvm) - SIZE else None


def read(nvm: Any, at: int) -> tuple[array[int] | None, int]:
    """The last valid record's fields, if any, and how many bytes of the region are in use."""
    used = 0
    for start in range(SIZE - _WINDOW, -1, -_WINDOW):
        window = bytes(nvm[at + start : at + min(start + _WINDOW + 3, SIZE)])
        size = len(window.rstrip(_BLANK))
        used = used or size and start + size
        first = window.rfind(MAGIC, 0, len(window) - 1)
        while first >= 0:
            end = start + first + 8 + 2 * window[first + 3]
            record = bytes(nvm[at + start + first : at + min(end, SIZE)])
            if end <= SIZE and record == _encode(record[4:-4]):
                return array("H", record[4:-4]), max(used, end)
            first = window.rfind(MAGIC, 0, first)
    return None, used


def is_foreign(nvm: Any, at: int) -> bool:
    """Whether the region holds something, and no save. Some chips' nvm begins as zeros."""
    saved, used = read(nvm, at)
    windows = range(at, at + SIZE, _WINDOW)
    return bool(used and saved is None) and any(any(nvm[n : n + _WINDOW]) for n in windows)


def write(nvm: Any, at: int, fields: array[int]) -> None:
    record = _encode(bytes(fields))
    saved, used = read(nvm, at)
    if saved == fields:
        return
    if used + len(record) <= SIZE:
        nvm[at + used : at + used + len(record)] = record
    else:
        _begin_again(nvm, at, record)
    if read(nvm, at)[0] != fields:
        raise OSError("nvm did not keep what was written")


def store(half: Half) -> None:
    at = half.settings["save_offset"]
    write(find_nvm(at), at, half.fields)
    if half.settings["save"] != "yes":  # That write was to record a No.
        half.written = None


def _encode(payload: bytes) -> bytes:
    record = MAGIC + bytes((len(payload) // 2,)) + payload
    return record + crc32(record).to_bytes(4, "little")


def _begin_again(nvm: Any, at: int, record: bytes, size: int = SIZE) -> None:
    """One erase. Only a heap with no gap for the whole region makes it several, front to back."""
    try:
        blank = bytearray(_BLANK) * size
    except MemoryError:
        if size < 2 * len(record):
            raise
        _begin_again(nvm, at, record, size // 2)
        return
    blank[: len(record)] = record
    for start in range(at, at + SIZE, size):
        nvm[start : start + size] = blank
        blank[: len(record)] = _BLANK * len(record)
