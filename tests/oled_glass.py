"""Reads an OLED from its pixels."""

import string

from kmk_mines_desktop.sheets.lettering import small_letter
from kmk_mines_desktop.sheets.tiles import draw_tile
from tests.glass import mines_faces

FACES = [face for face in mines_faces() if face.tile and not face.shining]


def picture(desk, upright=False):
    return desk.sim.usb.oled.picture().rotate(90 * upright, expand=True)


def read_board(glass, size, corners, columns, rows):
    """From the pixels alone. A pressed cell is in brackets."""
    texts = {
        draw_tile(face, size, pressed).tobytes(): f"[{face.text}]" if pressed else face.text
        for pressed in (True, False)
        for face in FACES
    }

    def cell(x, y):
        left, top = corners[x >= columns // 2]
        left, top = left + x % (columns // 2) * size[0], top + y * size[1]
        return texts.get(glass.crop((left, top, left + size[0], top + size[1])).tobytes(), "~")

    return ["".join(cell(x, y) for x in range(columns)) for y in range(rows)]


def shows_text(glass, text, left, top):
    boxes = [(left + 6 * n, top, left + 6 * n + 6, top + 10) for n in range(len(text))]
    return [glass.crop(box).tobytes() for box in boxes] == [
        small_letter(letter, (6, 10)).tobytes() for letter in text
    ]


def read_caption(glass, left, top):
    """Three lines, from the pixels alone."""
    letters = {small_letter(c, (6, 10)).tobytes(): c for c in string.printable[:95] + "éèçñÉ"}
    lines = [
        "".join(
            letters.get(glass.crop((x, y, x + 6, y + 10)).tobytes(), "~")
            for x in range(left, glass.width - 5, 6)
        )
        for y in range(top, top + 30, 10)
    ]
    return " ".join(" ".join(lines).split())
