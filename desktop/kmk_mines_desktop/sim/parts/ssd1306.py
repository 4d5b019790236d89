"""An SSD1306 display controller, as far as the commands change what the glass shows."""

from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_COLUMNS = 128
_PAGES = 8
_HORIZONTAL, _VERTICAL, _PAGE_MODE = range(3)
_ARGUMENT_COUNTS = {0x21: 2, 0x22: 2} | dict.fromkeys(
    (0x20, 0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1
)
_POWER_ON_NOISE = Random(0).randbytes(_COLUMNS * _PAGES)
_DIGIT_OF_BIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


class Ssd1306:
    def __init__(self, width: int, first_column: int = 0) -> None:
        self.width = width
        self.changes = 0
        self._first_column = first_column
        self._ram = bytearray(_POWER_ON_NOISE)  # Column by column.
        self.reset()

    def reset(self) -> None:
        self.height = 64
        self.contrast = 0x7F
        self.changes += 1
        self._panel_on = self._pump_on = self._inverted = False
        self._columns_reversed = self._rows_reversed = False
        self._addressing = _PAGE_MODE
        self._columns, self._pages = range(_COLUMNS), range(_PAGES)
        self._column = self._page = 0
        self._command = bytearray()

    @property
    def lit(self) -> bool:
        return self._panel_on and self._pump_on

    def bits(self) -> bytes:
        """What the glass shows when lit, row by row. Panels are mounted so that reversed is up."""
        first, end = self._first_column * _PAGES, (self._first_column + self.width) * _PAGES
        across, down = (1 if on else -1 for on in (self._columns_reversed, self._rows_reversed))
        rows = (
            self._ram[first + y // 8 : end : _PAGES][::across].translate(_DIGIT_OF_BIT[y % 8])
            for y in range(self.height)[::down]
        )
        size = self.width * self.height
        return (int(b"".join(rows), 2) ^ self._inverted * (2**size - 1)).to_bytes(size // 8)

    def picture(self) -> "Image":
        from PIL.Image import frombytes  # The site runs without Pillow.

        return frombytes("1", (self.width, self.height), self.bits())

    def write_commands(self, data: bytes) -> None:
        self.changes += 1
        for byte in data:
            self._command.append(byte)
            if len(self._command) > _ARGUMENT_COUNTS.get(self._command[0], 0):
                self._obey(*self._command)
                self._command.clear()

    def write_pixels(self, data: bytes) -> None:
        self.changes += 1
        if self._fills_the_window(data):  # As every keycap picture does.
            columns, height = self._columns, len(self._pages)
            for row, page in enumerate(self._pages):
                first = columns.start * _PAGES + page
                self._ram[first : columns.stop * _PAGES : _PAGES] = data[row::height]
            return
        done = 0
        while done < len(data):
            at = self._column * _PAGES + self._page
            if self._addressing == _VERTICAL:
                run = data[done : done + max(1, self._pages.stop - self._page)]
                self._ram[at : at + len(run)] = run
                self._page += len(run)
                if self._page >= self._pages.stop:
                    self._page = self._pages.start
                    self._column = _next_in(self._columns, self._column)
            else:
                run = data[done : done + max(1, self._columns.stop - self._column)]
                self._ram[at : at + len(run) * _PAGES : _PAGES] = run
                self._column += len(run)
                if self._column >= self._columns.stop:
                    self._column = self._columns.start
                    if self._addressing == _HORIZONTAL:
                        self._page = _next_in(self._pages, self._page)
            done += len(run)

    def _fills_the_window(self, data: bytes) -> bool:
        at_its_start = (self._column, self._page) == (self._columns.start, self._pages.start)
        size = len(self._columns) * len(self._pages)
        return self._addressing == _VERTICAL and at_its_start and len(data) == size > 0

    def _obey(self, command: int, first: int = 0, second: int = 0) -> None:
        match command:
            case 0x20:
                self._addressing = first & 3
            case 0x21:
                self._columns = range(first % _COLUMNS, second % _COLUMNS + 1)
                self._column = self._columns.start
            case 0x22:
                self._pages = range(first % _PAGES, second % _PAGES + 1)
                self._page = self._pages.start
            case 0x81:
                self.contrast = first
            case 0x8D:
                self._pump_on = bool(first & 4)
            case 0xA0 | 0xA1:
                self._columns_reversed = command == 0xA1
            case 0xA6 | 0xA7:
                self._inverted = command == 0xA7
            case 0xA8:
                self.height = first % 64 + 1
            case 0xAE | 0xAF:
                self._panel_on = command == 0xAF
            case 0xC0 | 0xC8:
                self._rows_reversed = command == 0xC8


def _next_in(window: range, position: int) -> int:
    return position + 1 if position + 1 < window.stop else window.start
