"""Reads a face's picture from a sheet."""

from __future__ import annotations

from zlib import decompress

from micropython import const

from kmk_mines.shared.sheet import (
    COLUMN_BYTES,
    DIGIT_BYTES,
    NUMBER,
    PICTURE_BYTES,
    PREFIX_COLUMNS,
    SECTOR_BYTES,
    TEXTS_END,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.shared.sheet import Sheet
    from kmk_mines.stage.frame import Frame

_INFLATING_BYTES = const(1288)  # What `decompress` asks for in one block.


def reserve_a_block(sheet: Sheet) -> None:
    """A game fragments the heap, so such a block can be missing while much is free."""
    sheet.reserve = sheet.reserve or bytearray(_INFLATING_BYTES)


def read_picture(sheet: Sheet, face: int, pixels: memoryview) -> None:
    if sheet.is_panel:
        record = sheet.record(face)
        sheet.file.seek(record[TEXTS_END], 1)
        data = sheet.file.read(record[-2] | record[-1] << 8)
        try:
            picture = decompress(data, -15)
        except MemoryError:
            sheet.reserve = None
            picture = decompress(data, -15)
            reserve_a_block(sheet)
        pixels[:] = memoryview(picture)[: len(pixels)]
    else:
        sheet.seek(face, 0)
        sheet.file.readinto(pixels)


def read_numbered(sheet: Sheet, face: int, frame: Frame, pixels: memoryview) -> None:
    """The face's picture with its number beside it, centred."""
    record = sheet.record(face)
    digits = str(frame.number(record[NUMBER]))[:4]
    prefix = record[PREFIX_COLUMNS] * COLUMN_BYTES
    spare = PICTURE_BYTES - len(digits) * DIGIT_BYTES
    if prefix > spare:
        prefix = 0
    at = (spare - prefix) // (2 * COLUMN_BYTES) * COLUMN_BYTES
    pixels[:] = bytes(PICTURE_BYTES)
    if prefix:
        read_picture(sheet, face, pixels[at : at + prefix])
    at += prefix
    for digit in digits:
        sheet.file.seek(SECTOR_BYTES + (10 if digit == "-" else int(digit)) * DIGIT_BYTES)
        sheet.file.readinto(pixels[at : at + DIGIT_BYTES])
        at += DIGIT_BYTES
