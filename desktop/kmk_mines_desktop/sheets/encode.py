"""Writes the format that kmk_mines/shared/sheet.py reads."""

import struct
from functools import cache

import zopfli.zlib
from PIL import Image

from kmk_mines.resident.modes import PLAYING
from kmk_mines.shared import sheet
from kmk_mines_desktop.sheets.face import Face, Page
from kmk_mines_desktop.sheets.lettering import DIGIT_SIZE, blank, lettering, stamp
from kmk_mines_desktop.sheets.tiles import Tiles

_MOST_LEGENDS = 254
_MOST_FACES = 64
_DIGITS = "0123456789-"
_UNIT = 8
_PAGE_RECORD = struct.Struct(
    "<H4B10s"
)  # Place, faces, themes, languages, is_panel, numbered faces.

Variants = list[dict[int, Page]]  # The pages by mode, for each theme or each language.


def encode_legends(faces: list[Face]) -> bytes:
    if len(faces) > _MOST_LEGENDS:
        raise ValueError(f"there is room for {_MOST_LEGENDS} legends, not {len(faces)}")
    body = b"".join(_entry(face, 0, "", False).ljust(sheet.SECTOR_BYTES, b"\0") for face in faces)
    return _file(len(faces), [], body)


def encode_screens(variants: tuple[Variants, Variants], tiles: Tiles) -> bytes:
    width = sheet.DIGIT_BYTES // sheet.COLUMN_BYTES
    body = bytearray()
    places: dict[bytes, int] = {}

    def place_of(content: bytes) -> int:
        """Equal entries are stored once."""
        if content not in places:
            places[content] = (sheet.SECTOR_BYTES + len(body)) // _UNIT
            body.extend(content + bytes(-len(content) % _UNIT))
        if places[content] > 0xFF00:
            raise ValueError("the screens' sheet is full")
        return places[content]

    def row(page: Page) -> list[int]:
        entries = [_entry(f, tiles.cell(f), tiles.spell(f), page.is_panel) for f in page.faces]
        # A record lies a picture's length after its face's place, with or without the picture.
        return [place_of(entry) - page.is_panel * sheet.PICTURE_BYTES // _UNIT for entry in entries]

    place_of(b"".join(columns(stamp(blank(width), lettering(d, DIGIT_SIZE))) for d in _DIGITS))
    records = []
    pages = variants[0][0]
    for mode in range(PLAYING, max(pages) + 1):
        mode = mode if mode in pages else PLAYING
        page = pages[mode]
        if len(page.faces) > _MOST_FACES:
            raise ValueError(f"a page holds {_MOST_FACES} faces, not {len(page.faces)}")
        themes, languages = ([row(each[mode]) for each in kind] for kind in variants)
        numbered = bytes(index for index, face in enumerate(page.faces) if face.number)
        sizes = len(page.faces), len(themes), len(languages)
        records.append(
            _PAGE_RECORD.pack(place_of(_table(themes, languages)), *sizes, page.is_panel, numbered)
        )
    return _file(0, records, bytes(body))


def columns(picture: Image.Image) -> bytes:
    """Column by column, with bit 0 at the top: the order in which the displays take pixels."""
    return picture.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")


def _table(themes: list[list[int]], languages: list[list[int]]) -> bytes:
    """Each is given as a row of every face's place for each choice."""
    count = len(themes[0])
    themed, translated = (
        [face for face in range(count) if len({row[face] for row in rows}) > 1]
        for rows in (themes, languages)
    )
    if set(themed) & set(translated):
        raise ValueError("a face can change with the theme or the language, but not with both")
    table = struct.pack(f"<{count}H", *themes[0])
    for faces, rows in (themed, themes), (translated, languages):
        places = [row[face] for row in rows for face in faces]
        table += bytes([len(faces), *faces]) + struct.pack(f"<{len(places)}H", *places)
    return table


def _file(count: int, records: list[bytes], body: bytes) -> bytes:
    size = (sheet.SECTOR_BYTES + len(body)) // _UNIT
    header = sheet.MAGIC + struct.pack("<BBH", count, len(records), size)
    header = header.ljust(sheet.RECORD_BYTES, b"\0") + b"".join(records)
    if len(header) > sheet.SECTOR_BYTES:
        raise ValueError("the screens' sheet has too many pages")
    return header.ljust(sheet.SECTOR_BYTES, b"\0") + body


def _entry(face: Face, tile: int, caption: str, deflated: bool) -> bytes:
    record = bytearray(sheet.RECORD_BYTES)
    record[sheet.NUMBER] = face.number
    record[sheet.PREFIX_COLUMNS] = face.picture.width if face.picture.getbbox() else 0
    record[sheet.CONSOLE_COLOUR] = face.console_colour
    record[sheet.LED : sheet.LED + 3] = face.led
    record[sheet.BLINK] = face.blink
    record[sheet.TILE] = tile
    record[sheet.LETTER] = ord(face.letter)
    if box := face.picture.getbbox():
        left, top, right, bottom = box
        record[sheet.SLACK] = min(left, face.picture.width - right)
        record[sheet.SLACK + 1] = min(top, face.picture.height - bottom) // 8
    text, spelt = face.text.encode(), caption.encode()
    texts = text if text.endswith(spelt) else text + spelt
    record[sheet.OLED_TEXT] = len(texts) - len(spelt)
    record[sheet.TEXT_END], record[sheet.TEXTS_END] = len(text), len(texts)
    picture = columns(face.picture).ljust(sheet.PICTURE_BYTES, b"\0")
    if not deflated:
        return picture + record + texts
    record[-2:] = len(_deflate(picture)).to_bytes(2, "little")
    return bytes(record) + texts + _deflate(picture)


@cache
def _deflate(picture: bytes) -> bytes:
    """Zopfli gives the same bytes on every machine, which the builds of zlib do not."""
    return bytes(zopfli.zlib.compress(picture, numiterations=5)[2:-4])
