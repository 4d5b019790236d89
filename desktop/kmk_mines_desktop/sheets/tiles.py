"""Tiles for the status OLED, in the format that kmk_mines/outputs/oled_tiles.py reads."""

from functools import cache

from PIL import Image, ImageChops, ImageDraw

from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets.encode import Face
from kmk_mines_desktop.sheets.lettering import small_letter

# Largest first. The last column and row of a tile are the gap to its neighbours.
_TILE_SIZES = ((8, 10), (8, 8), (6, 8), (5, 7), (6, 6), (4, 6))
_LETTER_SIZE = (6, 10)
_PRINTABLE = range(32, 127)
_ICONS = "F"  # They follow the printable letters in the font.


def icon_code(name: str) -> int:
    return _PRINTABLE.stop + _ICONS.index(name)


def encode_tiles(faces: list[Face]) -> bytes:
    """For each size: every face, then every face as it looks under a finger."""
    return b"".join(
        _strip([draw_tile(face, size, pressed) for pressed in (False, True) for face in faces])
        for size in _TILE_SIZES
    )


def encode_font() -> bytes:
    letters = [small_letter(chr(code), _LETTER_SIZE) for code in _PRINTABLE]
    for name in _ICONS:
        letters.append(Image.new("1", _LETTER_SIZE))
        letters[-1].paste(_glyphs()[0][name], (0, 1))
    return _strip(letters)


def _strip(tiles: list[Image.Image]) -> bytes:
    width, height = tiles[0].size
    strip = Image.new("1", (width * len(tiles), height))
    for index, tile in enumerate(tiles):
        strip.paste(tile, (index * width, 0))
    return bytes((width, height, len(tiles))) + strip.tobytes()


def draw_tile(face: Face, size: tuple[int, int], pressed: bool) -> Image.Image:
    words = face.tile.split()
    is_solid = "solid" in words
    cell = Image.new("1", (size[0] - 1, size[1] - 1))
    for name in set(words) - {"solid"}:
        fitting = (g[name] for g in _glyphs())
        glyph = next(g for g in fitting if g.width <= cell.width and g.height <= cell.height)
        cell.paste(glyph, ((cell.width - glyph.width) // 2, (cell.height - glyph.height) // 2))
    if (is_solid != pressed) != face.shining:
        cell = ImageChops.invert(cell.convert("L")).convert("1")
    elif words == ["solid"]:  # Inverted it would vanish, so it keeps its outline.
        ImageDraw.Draw(cell).rectangle((0, 0, cell.width - 1, cell.height - 1), outline=255)
    tile = Image.new("1", size)
    tile.paste(cell)
    return tile


@cache
def _glyphs() -> list[dict[str, Image.Image]]:
    """By name, for each size."""
    sizes = []
    for block in (ART / "glyphs.txt").read_text().split("\n\n")[1:]:
        names, *rows = (line.split() for line in block.splitlines())
        sizes.append({name: _pixels([row[i] for row in rows]) for i, name in enumerate(names)})
    return sizes


def _pixels(rows: list[str]) -> Image.Image:
    data = bytes(255 * (pixel == "#") for row in rows for pixel in row)
    return Image.frombytes("L", (len(rows[0]), len(rows)), data).convert("1")
