"""One theme in one language: turns an entry of an art file into a face."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from string import Template
from types import ModuleType
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from kmk_mines.shared.catalogue import LANGUAGES
from kmk_mines.shared.header import HIDE_FACE
from kmk_mines_desktop.monitor.faces import Drawing
from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets import lettering
from kmk_mines_desktop.sheets.face import Face
from kmk_mines_desktop.sheets.lettering import HEIGHT, WIDTH, blank, stamp, wrap

Entry = dict[str, Any]

_COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_PREFIX_GAP = 6
_BESIDE = 18
_CAPTION_LINES = 3
_LETTERS = (5, 10)  # To a line, as outputs/oled/tiles.py arranges them: in a game, and on a panel.
_TWO_DIGITS = 30


def face_index(painter: ModuleType, name: str) -> int:
    """A painter's names for its faces are private, so that they cost the chip no RAM."""
    return HIDE_FACE if name == "HIDE" else int(vars(painter)[f"_{name}"])


class Look:
    def __init__(self, theme: str, language: str) -> None:
        self.theme = theme
        self.language = language
        english, own = (
            read_toml(ART / "languages" / f"{n}.toml") for n in (LANGUAGES[0], language)
        )
        if unknown := sorted(own.keys() - english.keys()):
            raise ValueError(f"{language}.toml: {LANGUAGES[0]}.toml has no word {unknown[0]}")
        words = english | own | read_toml(ART / "themes" / theme / "theme.toml")
        del words["monitor"]  # Its sentences are not for the keyboard.
        forms = {name: [word] if isinstance(word, str) else word for name, word in words.items()}
        for name, form in forms.items():
            if not (isinstance(form, list) and form and all(_is_a_word(part) for part in form)):
                raise ValueError(
                    f"{language}.toml: {name} must be a text in quotes, without braces"
                )
        self._long = {name: form[0] for name, form in forms.items()}
        self._short = {name: form[-1] for name, form in forms.items()}

    def face(self, entry: Entry, is_panel: bool = False) -> Face:
        try:
            return self._face(entry, is_panel)
        except ValueError as error:
            raise ValueError(f"{entry.get('text', '')} in {self.language}: {error}") from None

    def _face(self, entry: Entry, is_panel: bool) -> Face:
        short = _fill(entry.get("text", ""), self._short)
        drawing = _drawing(entry)
        entry = {field: _fill(value, self._long) for field, value in entry.items()}
        text: str = entry.get("text", "")
        *bright, colour = entry.get("console", "white").split()
        return Face(
            text=text.replace("\xa0", " "),
            picture=self._picture(entry, is_panel),
            number=entry.get("number", 0),
            console_colour=(90 if bright else 30) + _COLOURS.index(colour),
            led=bytes.fromhex(entry.get("led", "#000000")[1:]),
            blink=sum(1 << at for at, mark in enumerate(entry.get("blink", "")) if mark == "."),
            letter=str(entry.get("letter", text if len(text) == 1 else " ")),
            caption=_caption(entry.get("caption", short), is_panel),
            icons=entry.get("icons", ""),
            tile=entry.get("oled", ""),
            drawing=drawing,
        )

    def _picture(self, entry: Entry, is_panel: bool) -> Image.Image:
        text = str(entry.get("label", "" if "picture" in entry else entry.get("text", "")))
        if "number" in entry:
            return self._read(entry["picture"]) if "picture" in entry else _prefix(text)
        picture = blank()
        for layer in entry.get("picture", "").split():
            name, _, shift = layer.partition("@")
            _lay_over(picture, self._read(name), int(shift or 0))
        if "picture" in entry and text:
            stamp(picture, lettering.under_an_icon(text))
        elif len(text) == 1:
            stamp(picture, lettering.big_letter(text))
        elif text:
            stamp(picture, lettering.prose(text) if is_panel else lettering.label(text))
        if "digit" in entry:
            stamp(picture, lettering.big_letter(entry["digit"]), _BESIDE)
        return inverted(picture) if entry.get("inverted") else picture

    def _read(self, name: str) -> Image.Image:
        for folder in (ART / "themes" / self.theme, ART / "themes", ART / "pictures"):
            if (folder / f"{name}.png").is_file():
                return _read_picture(folder / f"{name}.png")
        raise ValueError(f"the theme {self.theme} has no {name}.png")


def shining(face: Face) -> Face:
    """The same cell as a wave of light passes over it."""
    led = bytes(min(255, part + 110) for part in face.led)
    picture, drawing = inverted(face.picture), face.drawing._replace(is_lit=True)
    return replace(face, picture=picture, led=led, console_colour=97, shining=True, drawing=drawing)


def inverted(picture: Image.Image) -> Image.Image:
    plate = blank()
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 4, 255)
    return ImageChops.logical_xor(plate, picture)


@cache
def read_toml(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ValueError(f"cannot read {file.parent.name}/{file.name}: {error}") from None


@cache
def _read_picture(file: Path) -> Image.Image:
    picture = Image.open(file).convert("RGBA")
    if picture.height != HEIGHT or picture.width > WIDTH:
        raise ValueError(f"{file.parent.name}/{file.name} must be {WIDTH} x {HEIGHT}")
    black = Image.new("RGBA", picture.size, "black")
    return Image.alpha_composite(black, picture).convert("1", dither=Image.Dither.NONE)


def _drawing(entry: Entry) -> Drawing:
    """It is the same in every theme and language."""
    text: str = entry.get("text", "")
    label = entry.get("label", "" if "picture" in entry else text)
    is_a_sign = "$" not in label and (len(label) == 1 or label not in ("", text))
    sign = label if is_a_sign else entry.get("digit", "")
    has_words = "number" in entry or bool(label) and not is_a_sign
    return Drawing(entry.get("picture", ""), sign, has_words, entry.get("inverted", False))


def _is_a_word(word: object) -> bool:
    return isinstance(word, str) and word.strip() != "" and not set(word) & set("{}\n")


def _fill(value: Any, words: dict[str, str]) -> Any:
    try:
        return Template(value).substitute(words) if isinstance(value, str) else value
    except KeyError as missing:
        raise ValueError(f"no language or theme gives {missing}") from None


def _lay_over(picture: Image.Image, layer: Image.Image, shift: int) -> None:
    """With a dark rim, so that it stands out from what is there."""
    moved = stamp(blank(), layer, shift)
    picture.paste(0, mask=moved.convert("L").filter(ImageFilter.MaxFilter(3)))
    stamp(picture, moved)


def _prefix(text: str) -> Image.Image:
    if not text:
        return blank(1)
    word = lettering.lettering(text, lettering.DIGIT_SIZE)
    if word.width + _PREFIX_GAP + _TWO_DIGITS > WIDTH:
        raise ValueError(f"{text!r} does not fit before a number")
    return stamp(blank(word.width + _PREFIX_GAP), word, right=-_PREFIX_GAP // 2)


def _caption(text: str, is_panel: bool) -> str:
    if is_panel:
        lines = wrap(text, _LETTERS[1], _CAPTION_LINES)
    else:  # A number's line may lose its spaces.
        squeezed = text.replace(" ", "") if "{}" in text else text
        lines = [text] if len(squeezed) <= _LETTERS[0] else None
    if lines is None:
        raise ValueError(f"{text!r} does not fit on a status OLED")
    return "\n".join(lines)
