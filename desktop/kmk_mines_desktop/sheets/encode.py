"""Writes the format that kmk_mines/sheet.py reads."""

from dataclasses import dataclass

from PIL import Image

from kmk_mines import sheet
from kmk_mines_desktop.sheets.lettering import blank, lettering, stamp

_MOST_FACES = 254
DIGIT_SIZE = 28


@dataclass(frozen=True)
class Face:
    text: str
    picture: Image.Image  # For a face with a number: only what stands before the digits.
    number: int | None = None
    console_colour: int = 37
    led: bytes = bytes(3)
    blink: int = 0
    icon: int = 0
    tile: str = ""
    shining: bool = False


def encode_sheet(faces: list[Face]) -> bytes:
    if len(faces) > _MOST_FACES:
        raise ValueError(f"a sheet holds at most {_MOST_FACES} faces, not {len(faces)}")
    digit_width = sheet.DIGIT_BYTES // sheet.COLUMN_BYTES
    digits = [stamp(blank(digit_width), lettering(digit, DIGIT_SIZE)) for digit in sheet.DIGITS]
    head = b"".join([sheet.MAGIC, bytes([len(faces)]), *map(_record, faces), *map(columns, digits)])
    head += bytes(sheet.SECTOR_BYTES - len(head) % sheet.SECTOR_BYTES)
    return head + b"".join(columns(face.picture).ljust(sheet.SECTOR_BYTES, b"\0") for face in faces)


def columns(picture: Image.Image) -> bytes:
    """Column by column, with bit 0 at the top: the order in which the displays take pixels."""
    return picture.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")


def _record(face: Face) -> bytes:
    record = bytearray(sheet.TEXT)
    if face.number is not None:
        record[sheet.NUMBER] = face.number + 1
        record[sheet.PREFIX_COLUMNS] = face.picture.width
    record[sheet.CONSOLE_COLOUR] = face.console_colour
    record[sheet.LED : sheet.LED + 3] = face.led
    record[sheet.BLINK] = face.blink
    record[sheet.ICON] = face.icon
    if box := face.picture.getbbox():
        left, top, right, bottom = box
        record[sheet.SLACK_COLUMNS] = min(left, face.picture.width - right)
        record[sheet.SLACK_PAGES] = min(top, face.picture.height - bottom) // 8
    record += face.text.encode()
    if len(record) > sheet.RECORD_BYTES:
        raise ValueError(f"the text {face.text!r} is too long for a sheet")
    return bytes(record.ljust(sheet.RECORD_BYTES, b"\0"))
