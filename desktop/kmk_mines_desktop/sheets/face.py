"""What a sheet says about one face, and the faces of one mode."""

from dataclasses import dataclass

from PIL import Image

from kmk_mines_desktop.monitor.faces import Drawing


@dataclass(frozen=True)
class Face:
    text: str
    picture: Image.Image  # For a face with a number: only what stands before the digits.
    number: int = 0
    console_colour: int = 37
    led: bytes = bytes(3)
    blink: int = 0
    letter: str = " "
    caption: str = ""  # The text as a status OLED writes it, after the glyphs named in `icons`.
    icons: str = ""
    tile: str = ""
    shining: bool = False
    drawing: Drawing = Drawing()  # On a monitor.


@dataclass(frozen=True)
class Page:
    faces: list[Face]
    is_panel: bool = False
