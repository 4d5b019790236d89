"""Words as pictures for a keycap, in the largest size that fits."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from kmk_mines_desktop.paths import ART

WIDTH, HEIGHT = 72, 40
_WORD_SIZES = (28, 24, 20, 16)
_TWO_LINE_SIZES = (20, 16)
_SMALL_SIZE = 12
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


def small_letter(letter: str, size: tuple[int, int]) -> Image.Image:
    """From the 6 x 12 font, without its two top rows, which only accents on capitals use."""
    return _draw(letter, _SMALL_SIZE).crop((0, _SMALL_SIZE - size[1], size[0], _SMALL_SIZE))


def stamp(picture: Image.Image, part: Image.Image, right: int = 0, down: int = 0) -> Image.Image:
    """Add the lit pixels of `part`, counting from the middle."""
    picture.paste(255, ((picture.width - part.width) // 2 + right, down), part)
    return picture


def _draw(text: str, size: int) -> Image.Image:
    line = Image.new("1", (int(_font(size).getlength(text)), size))
    ImageDraw.Draw(line).text((0, 0), text, 255, _font(size))
    return line


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = ART / "font" / f"ter-u{size}{'n' if size == _SMALL_SIZE else 'b'}_unicode.pcf.gz"
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
