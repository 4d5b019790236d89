"""Every screen's pages, by mode."""

from functools import cache
from types import ModuleType

from kmk_mines.choices import LANGUAGES, THEMES
from kmk_mines.frame import HIDE, MINES
from kmk_mines.mines import faces as mines
from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets.encode import Variants
from kmk_mines_desktop.sheets.face import Face, Page
from kmk_mines_desktop.sheets.look import Look, read_toml, shining
from kmk_mines_desktop.sheets.menu import menu_pages


@cache
def pages(theme: str = THEMES[0], language: str = LANGUAGES[0]) -> dict[int, Page]:
    look = Look(theme, language)
    return {MINES: _mines_page(look)} | menu_pages(look)


def all_pages() -> tuple[Variants, Variants]:
    for kind, listed, found in (
        ("THEMES", THEMES, [folder.name for folder in ART.glob("themes/[!.]*/")]),
        ("LANGUAGES", LANGUAGES, [file.stem for file in ART.glob("languages/[!.]*.toml")]),
    ):
        if unlisted := sorted(set(found) - set(listed)):
            raise ValueError(f"add {unlisted[0]} to the end of {kind} in kmk_mines/choices.py")
    return [pages(theme) for theme in THEMES], [pages(language=code) for code in LANGUAGES]


def _mines_page(look: Look) -> Page:
    faces = _named_faces(look, "mines.toml", mines)
    for index in range(mines.EMPTY, mines.FLAG + 1):
        faces[index + mines.SHINE] = shining(faces[index])
    return Page([faces[index] for index in range(len(faces))])


def _named_faces(look: Look, file: str, names: ModuleType) -> dict[int, Face]:
    faces = {0: look.face({})}
    for name, entry in read_toml(ART / file).items():
        if name.isdigit():
            faces[names.EMPTY + int(name)] = look.face(entry)
        else:
            faces[HIDE if name == "HIDE" else getattr(names, name)] = look.face(entry)
    return faces
