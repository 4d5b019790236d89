"""Tiles for the status OLED, in the format that kmk_mines/outputs/oled/tiles.py reads."""

from functools import cache

from PIL import Image, ImageChops, ImageDraw

from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets.face import Face
from kmk_mines_desktop.sheets.lettering import small_letter

# Largest first. The last column and row of a tile are the gap to its neighbours.
_TILE_SIZES = ((8, 10), (8, 8), (6, 8), (5, 7), (6, 6), (4, 6))
_LETTER_SIZE = (6, 10)
_PRINTABLE = range(32, 127)
_MOST_TILES = 254


class Tiles:
    """Collects the tiles and the letters that the faces use."""

    def __init__(self) -> None:
        self._cells: list[list[Image.Image]] = []  # Each in every size.
        self._letters = [chr(code) for code in _PRINTABLE]

    def cell(self, face: Face) -> int:
        """Tiles come in pairs, each the other as it looks under a finger."""
        pair = [[draw_tile(face, size, down) for size in _TILE_SIZES] for down in (False, True)]
        for index, tile in enumerate(self._cells):
            if [tile, self._cells[index ^ 1]] == pair:
                return index
        self._cells += pair
        return len(self._cells) - 2

    def spell(self, face: Face) -> str:
        """The caption, with each letter's code made its place in the font."""
        spelt = ""
        for letter in [f"icon {name}" for name in face.icons.split()] + list(face.caption):
            if letter != "\n" and letter not in self._letters:
                self._letters.append(letter)
            spelt += (
                letter if letter == "\n" else chr(_PRINTABLE.start + self._letters.index(letter))
            )
        return spelt

    def encode_cells(self) -> bytes:
        return b"".join(_strip(list(tiles)) for tiles in zip(*self._cells, strict=True))

    def encode_font(self) -> bytes:
        return _strip([_draw_letter(letter) for letter in self._letters])


def _draw_letter(letter: str) -> Image.Image:
    if len(letter) == 1:
        return small_letter(letter, _LETTER_SIZE)
    icon = Image.new("1", _LETTER_SIZE)
    icon.paste(_glyph(letter.removeprefix("icon "), _LETTER_SIZE), (0, 1))
    return icon


def _strip(tiles: list[Image.Image]) -> bytes:
    if len(tiles) > _MOST_TILES:
        raise ValueError(f"a status OLED has room for {_MOST_TILES} tiles or letters")
    width, height = tiles[0].size
    strip = Image.new("1", (width * len(tiles), height))
    for index, tile in enumerate(tiles):
        strip.paste(tile, (index * width, 0))
    return bytes((width, height, len(tiles))) + strip.tobytes()


def draw_tile(face: Face, size: tuple[int, int], pressed: bool) -> Image.Image:
    return _draw_tile(face.tile, face.shining, size, pressed)


@cache
def _draw_tile(names: str, shining: bool, size: tuple[int, int], pressed: bool) -> Image.Image:
    words = names.split()
    is_solid = "solid" in words
    cell = Image.new("1", (size[0] - 1, size[1] - 1))
    for name in set(words) - {"solid"}:
        glyph = _glyph(name, cell.size)
        cell.paste(glyph, ((cell.width - glyph.width) // 2, (cell.height - glyph.height) // 2))
    if (is_solid != pressed) != shining:
        cell = ImageChops.invert(cell.convert("L")).convert("1")
    elif words == ["solid"]:  # Inverted it would vanish, so it keeps its outline.
        ImageDraw.Draw(cell).rectangle((0, 0, cell.width - 1, cell.height - 1), outline=255)
    tile = Image.new("1", size)
    tile.paste(cell)
    return tile


def _glyph(name: str, room: tuple[int, int]) -> Image.Image:
    for glyph in (block[name] for block in _glyphs() if name in block):
        if glyph.width <= room[0] and glyph.height <= room[1]:
            return glyph
    raise ValueError(f"glyphs.txt has no {name} that fits in {room[0]} x {room[1]}")


@cache
def _glyphs() -> list[dict[str, Image.Image]]:
    """By name, for each block."""
    sizes = []
    for block in (ART / "glyphs.txt").read_text().split("\n\n")[1:]:
        names, *rows = (line.split() for line in block.splitlines())
        sizes.append({name: _pixels([row[i] for row in rows]) for i, name in enumerate(names)})
    return sizes


def _pixels(rows: list[str]) -> Image.Image:
    data = bytes(255 * (pixel == "#") for row in rows for pixel in row)
    return Image.frombytes("L", (len(rows[0]), len(rows)), data).convert("1")
