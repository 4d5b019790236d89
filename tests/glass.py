"""Reads a keycap from its pixels alone, by comparing them with the sheets' pictures."""

from functools import cache

from kmk_mines.resident.modes import PLAYING
from kmk_mines_desktop.sheets.encode import columns
from kmk_mines_desktop.sheets.legends import legend_faces
from kmk_mines_desktop.sheets.pages import pages

UNREADABLE = "~"


def mines_faces():
    return pages()[PLAYING].faces


@cache
def _texts(in_game):
    faces = mines_faces() if in_game else legend_faces()
    texts = {}
    for face in faces:
        texts.setdefault(columns(face.picture), face.text)
    return texts


def read_face(display):
    return _texts(True).get(columns(display.picture()), UNREADABLE)


def read_legend(display):
    """The first KMK name that has this picture."""
    return _texts(False).get(columns(display.picture()), UNREADABLE)


def ink(picture):
    return picture.crop(picture.getbbox()).tobytes()
