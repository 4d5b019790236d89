"""Words as pictures for a keycap, in the largest size that fits."""

import gzip
import io
import textwrap
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from kmk_mines_desktop.paths import ART

WIDTH, HEIGHT = 72, 40
_WORD_SIZES = (28, 24, 20, 16)
_TWO_LINE_SIZES = (20, 16)
_SMALL_SIZE = 12
_PROSE_SIZE = 16
DIGIT_SIZE = 28
_NO_SUCH_LETTER = "\U000f0000"


def blank(width: int = WIDTH) -> Image.Image:
    return Image.new("1", (width, HEIGHT))


def lettering(text: str, size: int, scale: int = 1) -> Image.Image:
    """As wide as the text and as high as a keycap, with capitals in the middle."""
    font = _font(size)
    for letter in text:
        if not letter.isascii() and _draw(letter, size) == _draw(_NO_SUCH_LETTER, size):
            raise ValueError(f"the font has no {letter!r}, which {text!r} needs")
    line = _draw(text, size)
    line = line.resize((line.width * scale, line.height * scale))
    _, top, _, bottom = _draw("H", size).getbbox() or font.getbbox("H")
    picture = blank(line.width)
    picture.paste(line, (0, int(HEIGHT - (top + bottom) * scale) // 2))
    return picture


def label(text: str) -> Image.Image:
    """One letter, a word, or two lines, in the middle of a keycap."""
    lines = text.split("\n")
    sizes = _TWO_LINE_SIZES if len(lines) == 2 else (32,) if len(text) == 1 else _WORD_SIZES
    fitting = [size for size in sizes if max(map(_font(size).getlength, lines)) <= WIDTH]
    if not fitting or len(lines) > 2:
        raise ValueError(f"{text!r} does not fit on a keycap")
    picture = blank()
    for line, shift in zip(lines, (-10, 9) if len(lines) == 2 else (0,), strict=True):
        stamp(picture, lettering(line, fitting[0]), down=shift)
    return picture


def prose(text: str) -> Image.Image:
    """In one size for all, so that neighbours match; a sentence gets three small lines."""
    for size, most, pitch in ((_PROSE_SIZE, 2, 18), (_SMALL_SIZE, 3, 13)):
        if lines := wrap(text, WIDTH // (size // 2), most):
            picture = blank()
            for index, line in enumerate(lines):
                stamp(
                    picture, lettering(line, size), down=(2 * index + 1 - len(lines)) * pitch // 2
                )
            return picture
    raise ValueError(f"{text!r} does not fit on a keycap")


def under_an_icon(text: str) -> Image.Image:
    word = lettering(text, _PROSE_SIZE)
    if word.width > WIDTH:
        raise ValueError(f"{text!r} does not fit on a keycap")
    return stamp(blank(), word, down=11)


def big_letter(letter: str) -> Image.Image:
    tall = lettering(letter, 24, scale=2)
    return stamp(stamp(blank(), tall, down=-1), tall, down=1)  # As bold across as down.


def wrap(text: str, width: int, most: int) -> list[str] | None:
    """None if it does not fit. A no-break space holds words together."""
    lines = textwrap.wrap(text, width, break_long_words=False)
    fits = len(lines) <= most and all(len(line) <= width for line in lines)
    return [line.replace("\xa0", " ") for line in lines] if fits else None


def small_letter(letter: str, size: tuple[int, int]) -> Image.Image:
    """From the 6 x 12 font. A capital makes room for its accent by sinking and shrinking."""
    lettering(letter, _SMALL_SIZE)
    whole = _draw(letter, _SMALL_SIZE)
    rows = [whole.crop((0, y, size[0], y + 1)).tobytes() for y in range(_SMALL_SIZE)]
    if any(rows[0]) and not any(rows[-1]):
        del rows[-1]
    while len(rows) > size[1]:
        repeated = [y for y in range(1, len(rows)) if rows[y] == rows[y - 1] and any(rows[y])]
        del rows[repeated[len(repeated) // 2] if any(rows[0]) and repeated else 0]
    return Image.frombytes("1", size, b"".join(rows))


def stamp(picture: Image.Image, part: Image.Image, right: int = 0, down: int = 0) -> Image.Image:
    """Add the lit pixels of `part`, counting from the middle."""
    picture.paste(255, ((picture.width - part.width) // 2 + right, down), part)
    return picture


@cache
def _draw(text: str, size: int) -> Image.Image:
    """Shared, so never to be drawn on."""
    line = Image.new("1", (int(_font(size).getlength(text)), size))
    ImageDraw.Draw(line).text((0, 0), text, 255, _font(size))
    return line


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = ART / "font" / f"ter-u{size}{'n' if size == _SMALL_SIZE else 'b'}_unicode.pcf.gz"
    unpacked = io.BytesIO(gzip.decompress(file.read_bytes()))  # Or each letter unpacks it again.
    return ImageFont.truetype(unpacked, size, layout_engine=ImageFont.Layout.BASIC)
