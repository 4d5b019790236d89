"""A sheet: a data file that gives each face a picture, a colour and a text.

A face's entry is its picture, a record, and two texts. Pixels are in the keycap displays' own
order, column by column, so they go from flash to the bus as they are. The legends have one entry
to a sector, so that one read fetches it. The screens have pages, each a table of entries. On a
panel the picture comes last, compressed, or six languages would not fit on a Pico's drive.
"""

from __future__ import annotations

from array import array

from micropython import const

from kmk_mines.resident.modes import PLAYING
from kmk_mines.shared.files import open_data
from kmk_mines.shared.header import LANGUAGE, MODE, THEME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from io import BufferedReader

    from kmk_mines.stage.frame import Frame

# Then a byte each for a sheet's faces and pages, and two for its size in eights of bytes.
MAGIC = b"KMS\x03"
COLUMN_BYTES = const(5)
PICTURE_BYTES = const(72 * COLUMN_BYTES)
SECTOR_BYTES = const(512)  # The first holds the header and the pages' records; the digits follow.
DIGIT_BYTES = const(15 * COLUMN_BYTES)  # Of each of 0 to 9, and then the minus.

# A face's record. One with a number has its picture at the left edge, PREFIX_COLUMNS wide.
NUMBER = const(0)  # The header field at which its number starts, or 0.
PREFIX_COLUMNS = const(1)
CONSOLE_COLOUR = const(2)  # A terminal's code for it: 30-37 or 90-97.
LED = const(3)  # Red, green and blue.
BLINK = const(6)  # A bit for each eighth of a second in which the LED is dark.
SLACK = const(7)  # How many columns, then pages, the picture can move either way and stay whole.
TILE = const(9)  # On the status OLED.
LETTER = const(10)  # On the console's grid.
# The text follows the record, and then the OLED's, unless that is the same. "{}" is the number.
OLED_TEXT = const(11)  # Where it starts.
TEXT_END = const(12)
TEXTS_END = const(13)
RECORD_BYTES = const(16)  # The last two: the size of a compressed picture.


def open_sheet(name: str) -> Sheet:
    file = open_data(name + ".sheet")
    header = file.read(8)
    size = int.from_bytes(header[6:], "little")
    if len(header) < 8 or header[:4] != MAGIC or file.seek(0, 2) != size * 8:
        raise ValueError(name + ".sheet is damaged or of another version; copy kmk_mines again")
    return Sheet(file, header[4], header[5], size)


class Sheet:
    def __init__(self, file: BufferedReader, count: int, pages: int, size: int) -> None:
        """Places and the size are counted in eights of bytes."""
        self.file = file  # Kept open, since opening is slow.
        self.count = count
        self._pages = pages
        self.places: Sequence[int] = range(SECTOR_BYTES // 8, size, SECTOR_BYTES // 8)
        self.numbered: list[int] = []
        self.is_panel = 0  # Whether the page is one of words, as `panel.py` paints.
        self.reserve: bytearray | None = None  # RAM for inflating a panel's pictures.

    def turn(self, header: bytearray) -> None:
        """To the page of the header's mode.

        Its table has a place for each face. Two lists follow, of the faces that change with the
        theme and with the language: how many, which, and a row of their places for each choice.
        """
        file = self.file
        file.seek(((header[MODE] - PLAYING) % self._pages + 1) * RECORD_BYTES)
        record = file.read(RECORD_BYTES)
        count, themes, languages, self.is_panel = record[2:6]
        self.count = count
        self.numbered = list(record[6:].rstrip(b"\0"))
        file.seek((record[0] | record[1] << 8) * 8)
        self.places = places = array("H", bytes(2 * count))
        file.readinto(places)
        for choice, choices in (header[THEME], themes), (header[LANGUAGE], languages):
            faces = file.read(file.read(1)[0])
            row = places[: len(faces)]
            file.seek(choice % choices * 2 * len(faces), 1)
            file.readinto(row)
            file.seek((choices - 1 - choice % choices) * 2 * len(faces), 1)
            for at in range(len(faces)):
                places[faces[at]] = row[at]

    def seek(self, face: int, offset: int) -> None:
        """A face that the sheet lacks can only be noise from the link, and is blank."""
        self.file.seek(self.places[face if face < self.count else 0] * 8 + offset)

    def record(self, face: int) -> bytes:
        self.seek(face, PICTURE_BYTES)
        return self.file.read(RECORD_BYTES)

    def text(self, face: int, frame: Frame | None = None, for_oled: bool = False) -> str:
        record = self.record(face)
        texts = self.file.read(record[TEXTS_END])
        text = (texts[record[OLED_TEXT] :] if for_oled else texts[: record[TEXT_END]]).decode()
        return text.format(frame.number(record[NUMBER])) if frame and record[NUMBER] else text
