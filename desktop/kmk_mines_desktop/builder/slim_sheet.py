"""The screens' sheet without its pictures, for a keyboard with no keycap displays."""

import struct
from functools import cache
from io import BytesIO

from kmk_mines.shared.sheet import PICTURE_BYTES, RECORD_BYTES, SECTOR_BYTES, TEXTS_END

_UNIT = 8  # Places are counted in these.


@cache
def without_pictures(sheet: bytes) -> bytes:
    """The format stays. A face's place lies a picture's length before its record, as ever."""
    file, slim = BytesIO(sheet), bytearray(sheet[:SECTOR_BYTES])
    places: dict[bytes, int] = {}

    def place_of(content: bytes) -> int:
        if content not in places:
            places[content] = len(slim) // _UNIT
            slim.extend(content + bytes(-len(content) % _UNIT))
        return places[content]

    def moved(place: int) -> int:
        at = place * _UNIT + PICTURE_BYTES
        entry = bytearray(sheet[at : at + RECORD_BYTES + sheet[at + TEXTS_END]])
        entry[RECORD_BYTES - 2 : RECORD_BYTES] = bytes(2)  # The size of a deflated picture.
        return place_of(bytes(entry)) - PICTURE_BYTES // _UNIT

    def moved_places(count: int) -> bytes:
        places = struct.Struct(f"<{count}H")
        return places.pack(*map(moved, places.unpack(file.read(places.size))))

    for page in range(RECORD_BYTES, RECORD_BYTES * (1 + sheet[5]), RECORD_BYTES):
        table, faces, themes, languages = struct.unpack_from("<H3B", sheet, page)
        file.seek(table * _UNIT)
        new = moved_places(faces)
        for choices in themes, languages:
            changing = file.read(file.read(1)[0])
            new += bytes([len(changing)]) + changing + moved_places(choices * len(changing))
        struct.pack_into("<H", slim, page, place_of(new))
    struct.pack_into("<H", slim, 6, len(slim) // _UNIT)
    return bytes(slim)
