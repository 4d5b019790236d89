"""What a frame's faces say and how a page draws them, from this program's own copy of the sheet."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from kmk_mines.shared.header import MODE
from kmk_mines.shared.sheet import LETTER, open_sheet
from kmk_mines.stage.frame import Frame

DRAWINGS = Path(__file__).with_name("drawings.json")  # By mode and face. `make sheets` writes it.


class Drawing(NamedTuple):
    art: str = ""  # Layers of pictures, named as in desktop/art.
    sign: str = ""  # A number or a few letters, written large.
    has_words: bool = False  # Whether the face's text shows too.
    is_lit: bool = False


class Face(NamedTuple):
    letter: str
    text: str
    drawing: Drawing

    def for_a_page(self) -> dict[str, Any]:
        art, sign, has_words, is_lit = self.drawing
        words = self.text * has_words
        return {"art": art, "sign": sign, "words": words, "letter": self.letter, "lit": is_lit}


class Faces:
    def __init__(self) -> None:
        self._sheet = open_sheet("screens")
        self._drawings = json.loads(DRAWINGS.read_bytes())
        self._latest: tuple[bytes, list[Face]] = b"", []  # A page asks many times a second.

    @property
    def is_panel(self) -> bool:
        """Of the page that was last read."""
        return bool(self._sheet.is_panel)

    def read(self, frame: Frame) -> list[Face]:
        """By slot."""
        content = bytes(frame.header + frame.faces)
        if content != self._latest[0]:
            self._sheet.turn(frame.header)
            faces = {face: self._face(face, frame) for face in set(frame.faces)}
            self._latest = content, [faces[face] for face in frame.faces]
        return self._latest[1]

    def caption(self, frame: Frame) -> str:
        return " > ".join(filter(None, (self._sheet.text(face, frame) for face in frame.caption)))

    def _face(self, face: int, frame: Frame) -> Face:
        drawings = self._drawings.get(str(frame.header[MODE]), [])
        drawing = Drawing(*drawings[face]) if face < len(drawings) else Drawing(has_words=True)
        return Face(chr(self._sheet.record(face)[LETTER]), self._sheet.text(face, frame), drawing)
