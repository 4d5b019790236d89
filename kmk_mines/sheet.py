"""A sheet: a data file that gives each face a picture, a colour and a text.

The file is a short header, a record for each face, the digits, then the pictures. Pixels are
in the keycap displays' own order, column by column, so they go from flash to the bus as they
are, and writing a number is only reading one strip after another.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedReader

    from kmk_mines.frame import Frame

MAGIC = b"KMS\x01"  # Then one byte: the number of faces.
HEADER_BYTES = 5
COLUMN_BYTES = 5
PICTURE_BYTES = 72 * COLUMN_BYTES
SECTOR_BYTES = 512  # Each picture starts a sector of the drive, so that one read fetches it.
DIGITS = "0123456789-"
DIGIT_BYTES = 15 * COLUMN_BYTES

# A record. A face with a number has its picture at the left edge, PREFIX_COLUMNS wide.
NUMBER = 0  # Which of the header's numbers it shows, plus one; or 0.
PREFIX_COLUMNS = 1
CONSOLE_COLOUR = 2  # A terminal's code for it: 30-37 or 90-97.
LED = 3  # Red, green and blue.
BLINK = 6  # A bit for each eighth of a second in which the LED is dark.
ICON = 7  # A letter of the OLED's font that goes before the text, or 0.
SLACK_COLUMNS = 8  # How far the picture can move either way and stay whole.
SLACK_PAGES = 9
TEXT = 10  # UTF-8, padded with zeros. "{}" stands for the number.
RECORD_BYTES = 32


def open_data(name: str) -> BufferedReader:
    path = __file__.replace("\\", "/").rsplit("/", 1)[0] + "/data/" + name
    try:
        return open(path, "rb")
    except OSError:
        raise OSError(f"cannot open {path}; copy kmk_mines again") from None


class Sheet:
    def __init__(self, name: str) -> None:
        self.file = open_data(name + ".sheet")  # Kept open, since opening is slow.
        header = self.file.read(HEADER_BYTES)
        self.count = header[-1] if header else 0
        self._digits_at = HEADER_BYTES + self.count * RECORD_BYTES
        self.pictures_at = ((self._digits_at + len(DIGITS) * DIGIT_BYTES) | SECTOR_BYTES - 1) + 1
        size = self.pictures_at + self.count * SECTOR_BYTES
        if header[:-1] != MAGIC or self.file.seek(0, 2) != size:
            raise ValueError(name + ".sheet is damaged or of another version; copy kmk_mines again")
        self.numbered = [face for face in range(self.count) if self.record(face)[NUMBER]]

    def record(self, face: int) -> bytes:
        """A face that the sheet lacks can only be noise from the link, and is blank."""
        self.file.seek(HEADER_BYTES + (face if face < self.count else 0) * RECORD_BYTES)
        return self.file.read(RECORD_BYTES)

    def text(self, face: int, frame: Frame | None = None) -> str:
        record = self.record(face)
        text = record[TEXT:].rstrip(b"\0").decode()
        return text.format(frame.number(record[NUMBER] - 1)) if frame and record[NUMBER] else text

    def read_picture(self, face: int, pixels: memoryview) -> None:
        self.file.seek(self.pictures_at + (face if face < self.count else 0) * SECTOR_BYTES)
        self.file.readinto(pixels)

    def read_numbered(self, face: int, frame: Frame, pixels: memoryview) -> None:
        """The face's picture with its number beside it, centred."""
        record = self.record(face)
        digits = str(frame.number(record[NUMBER] - 1))
        prefix = record[PREFIX_COLUMNS] * COLUMN_BYTES
        spare = PICTURE_BYTES - len(digits) * DIGIT_BYTES
        if prefix > spare:
            prefix = 0
        at = (spare - prefix) // (2 * COLUMN_BYTES) * COLUMN_BYTES
        self.read_picture(0, pixels)
        self.read_picture(face, pixels[at : at + prefix])
        at += prefix
        for digit in digits:
            self.file.seek(self._digits_at + DIGITS.index(digit) * DIGIT_BYTES)
            self.file.readinto(pixels[at : at + DIGIT_BYTES])
            at += DIGIT_BYTES
