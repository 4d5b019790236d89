"""A frame's faces as a PolyKybd would show them, from this program's own copy of the sheet."""

from typing import NamedTuple

from kmk_mines.outputs.keycaps.pictures import read_numbered, read_picture
from kmk_mines.shared.sheet import LETTER, NUMBER, PICTURE_BYTES, open_sheet
from kmk_mines.stage.frame import Frame


class Face(NamedTuple):
    picture: bytes  # In the displays' own order.
    letter: str
    text: str


class Faces:
    def __init__(self) -> None:
        self._sheet = open_sheet("screens")

    @property
    def is_panel(self) -> bool:
        """Of the page that was last read."""
        return bool(self._sheet.is_panel)

    def read(self, frame: Frame) -> list[Face]:
        """By slot."""
        self._sheet.turn(frame.header)
        faces = {face: self._face(face, frame) for face in set(frame.faces)}
        return [faces[face] for face in frame.faces]

    def caption(self, frame: Frame) -> str:
        return " > ".join(filter(None, (self._sheet.text(face, frame) for face in frame.caption)))

    def _face(self, face: int, frame: Frame) -> Face:
        sheet, pixels = self._sheet, memoryview(bytearray(PICTURE_BYTES))
        record = sheet.record(face)
        if record[NUMBER]:
            read_numbered(sheet, face, frame, pixels)
        else:
            read_picture(sheet, face, pixels)
        return Face(bytes(pixels), chr(record[LETTER]), sheet.text(face, frame))
