import tomllib
from dataclasses import replace
from typing import Any

from PIL import Image, ImageChops, ImageDraw

from kmk_mines.mines import faces
from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets.encode import DIGIT_SIZE, Face
from kmk_mines_desktop.sheets.lettering import HEIGHT, WIDTH, blank, label, lettering, stamp
from kmk_mines_desktop.sheets.tiles import icon_code

_COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_PREFIX_GAP = 6


def mines_faces() -> list[Face]:
    entries = tomllib.loads((ART / "mines.toml").read_text(encoding="utf-8"))
    by_index = {
        faces.EMPTY + int(name) if name.isdigit() else getattr(faces, name): _face(entry)
        for name, entry in entries.items()
    }
    for index in range(faces.EMPTY, faces.FLAG + 1):
        by_index[index + faces.SHINE] = _shining(by_index[index])
    return [by_index[index] for index in range(len(by_index))]


def _face(entry: dict[str, Any]) -> Face:
    *bright, colour = entry["console"].split()
    return Face(
        text=entry["text"],
        picture=_picture(entry),
        number=getattr(faces, entry["number"]) if "number" in entry else None,
        console_colour=(90 if bright else 30) + _COLOURS.index(colour),
        led=bytes.fromhex(entry.get("led", "#000000")[1:]),
        blink=sum(1 << beat for beat, mark in enumerate(entry.get("blink", "")) if mark == "."),
        icon=icon_code(entry["icon"]) if "icon" in entry else 0,
        tile=entry.get("oled", ""),
    )


def _shining(face: Face) -> Face:
    """The same cell as the winner's wave of light passes over it."""
    led = bytes(min(255, part + 110) for part in face.led)
    return replace(face, picture=_inverted(face.picture), led=led, console_colour=97, shining=True)


def _inverted(picture: Image.Image) -> Image.Image:
    plate = blank()
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 4, 255)
    return ImageChops.logical_xor(plate, picture)


def _picture(entry: dict[str, Any]) -> Image.Image:
    text = entry.get("label", entry["text"])
    if "picture" in entry:
        picture = Image.open(ART / "mines" / f"{entry['picture']}.png").convert("1")
        if picture.height != HEIGHT or picture.width > WIDTH:
            raise ValueError(f"{entry['picture']}.png must be {WIDTH} x {HEIGHT}")
    elif "number" in entry:
        word = lettering(text, DIGIT_SIZE)
        picture = stamp(blank(word.width + _PREFIX_GAP), word, right=-_PREFIX_GAP // 2)
    elif len(text) == 1:
        digit = lettering(text, 24, scale=2)
        picture = stamp(stamp(blank(), digit, down=-1), digit, down=1)  # As bold across as down.
    else:
        picture = label(text)
    return _inverted(picture) if entry.get("inverted") else picture
