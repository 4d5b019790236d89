"""A sheet: a data file that gives each face a picture, a colour and a text.

A face's entry is its picture, a record, and two texts. Pixels are in the keycap displays' own
order, column by column, so they go from flash to the bus as they are. The legends have one entry
to a sector, so that one read fetches it. The screens have pages, each a table of entries. On a
wordy page the picture comes last, deflated, or six languages would not fit on a Pico's drive.
"""

from __future__ import annotations

from array import array

from micropython import const

from kmk_mines.frame import LANGUAGE, MINES, MODE, THEME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from io import BufferedReader

    from kmk_mines.frame import Frame

# Places and the file's size are counted in eights of bytes.
MAGIC = b"KMS\x02"  # Then a byte each for the faces and the pages, and two for the size.
COLUMN_BYTES = const(5)
PICTURE_BYTES = 72 * COLUMN_BYTES
SECTOR_BYTES = const(512)  # The first holds the header and the pages' records; the digits follow.
DIGITS = "0123456789-"
DIGIT_BYTES = 15 * COLUMN_BYTES

# A face's record. One with a number has its picture at the left edge, PREFIX_COLUMNS wide.
NUMBER = const(0)  # The header field at which its number starts, or 0.
PREFIX_COLUMNS = const(1)
CONSOLE_COLOUR = const(2)  # A terminal's code for it: 30-37 or 90-97.
LED = const(3)  # Red, green and blue.
BLINK = const(6)  # A bit for each eighth of a second in which the LED is dark.
SLACK = const(7)  # How many columns, then pages, the picture can move either way and stay whole.
TILE = const(9)  # On the status OLED.
LETTER = const(10)  # On the console's grid.
TEXT = const(11)  # Where the text starts, where the OLED's starts, and the end. "{}" is the number.
RECORD_BYTES = const(16)  # The last two: the size of a deflated picture.


def open_data(name: str) -> BufferedReader:
    path = __file__.replace("\\", "/").rsplit("/", 1)[0] + "/data/" + name
    try:
        return open(path, "rb")
    except OSError:
        raise OSError(f"cannot open {path}; copy kmk_mines again") from None


class Sheet:
    def __init__(self, name: str) -> None:
        self.file = open_data(name + ".sheet")  # Kept open, since opening is slow.
        header = self.file.read(8)
        size = int.from_bytes(header[6:], "little")
        if len(header) < 8 or header[:4] != MAGIC or self.file.seek(0, 2) != size * 8:
            raise ValueError(name + ".sheet is damaged or of another version; copy kmk_mines again")
        self.count = header[4]
        self._pages = header[5]
        self.places: Sequence[int] = range(SECTOR_BYTES // 8, size, SECTOR_BYTES // 8)
        self.numbered: list[int] = []
        self.wordy = 0  # Whether the page is read more than it is played.

    def turn(self, header: bytearray) -> None:
        """To the page of the header's mode. Its table has a row for each theme and language."""
        file = self.file
        file.seek(((header[MODE] - MINES) % self._pages + 1) * RECORD_BYTES)
        record = file.read(RECORD_BYTES)
        count, themes, languages, self.wordy = record[2:6]
        self.count = count
        self.numbered = list(record[6:].rstrip(b"\0"))
        at = (record[0] | record[1] << 8) * 8
        self.places = places = array("H", bytes(2 * count))
        words = places[:]
        file.seek(at + header[THEME] % themes * 2 * count)
        file.readinto(places)
        file.seek(at + (themes + header[LANGUAGE] % languages) * 2 * count)
        file.readinto(words)
        for face in range(count):
            places[face] |= words[face]

    def seek(self, face: int, offset: int) -> None:
        """A face that the sheet lacks can only be noise from the link, and is blank."""
        self.file.seek(self.places[face if face < self.count else 0] * 8 + offset)

    def record(self, face: int) -> bytes:
        self.seek(face, PICTURE_BYTES)
        return self.file.read(RECORD_BYTES)

    def text(self, face: int, frame: Frame | None = None, at: int = TEXT) -> str:
        record = self.record(face)
        text = self.file.read(record[at + 1])[record[at] :].decode()
        return text.format(frame.number(record[NUMBER])) if frame and record[NUMBER] else text

    def read_picture(self, face: int, pixels: memoryview) -> None:
        if self.wordy:
            from zlib import decompress

            record = self.record(face)
            self.file.seek(record[TEXT + 2], 1)
            data = self.file.read(record[-2] | record[-1] << 8)
            pixels[:] = memoryview(decompress(data, -15))[: len(pixels)]
        else:
            self.seek(face, 0)
            self.file.readinto(pixels)

    def read_numbered(self, face: int, frame: Frame, pixels: memoryview) -> None:
        """The face's picture with its number beside it, centred."""
        record = self.record(face)
        digits = str(frame.number(record[NUMBER]))[:4]
        prefix = record[PREFIX_COLUMNS] * COLUMN_BYTES
        spare = PICTURE_BYTES - len(digits) * DIGIT_BYTES
        if prefix > spare:
            prefix = 0
        at = (spare - prefix) // (2 * COLUMN_BYTES) * COLUMN_BYTES
        pixels[:] = bytes(PICTURE_BYTES)
        if prefix:
            self.read_picture(face, pixels[at : at + prefix])
        at += prefix
        for digit in digits:
            self.file.seek(SECTOR_BYTES + DIGITS.index(digit) * DIGIT_BYTES)
            self.file.readinto(pixels[at : at + DIGIT_BYTES])
            at += DIGIT_BYTES
