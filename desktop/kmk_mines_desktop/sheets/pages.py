"""Every screen's pages, by mode."""

from functools import cache

from kmk_mines.choices import LANGUAGES, THEMES
from kmk_mines.frame import HIDE, MINES
from kmk_mines.mines import painter as mines
from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets.encode import Variants
from kmk_mines_desktop.sheets.face import Page
from kmk_mines_desktop.sheets.look import Look, read_toml, shining
from kmk_mines_desktop.sheets.menu import menu_pages
from kmk_mines_desktop.sheets.mined_out import mined_out_pages


@cache
def pages(theme: str = THEMES[0], language: str = LANGUAGES[0]) -> dict[int, Page]:
    look = Look(theme, language)
    return {MINES: _mines_page(look)} | mined_out_pages(look) | menu_pages(look)


def all_pages() -> tuple[Variants, Variants]:
    for kind, listed, found in (
        ("THEMES", THEMES, [folder.name for folder in ART.glob("themes/[!.]*/")]),
        ("LANGUAGES", LANGUAGES, [file.stem for file in ART.glob("languages/[!.]*.toml")]),
    ):
        if unlisted := sorted(set(found) - set(listed)):
            raise ValueError(f"add {unlisted[0]} to the end of {kind} in kmk_mines/choices.py")
    return [pages(theme) for theme in THEMES], [pages(language=code) for code in LANGUAGES]


def _mines_page(look: Look) -> Page:
    faces = {0: look.face({})}
    indexes = {name.lstrip("_"): index for name, index in vars(mines).items()}
    indexes |= {"HIDE": HIDE} | {str(n): indexes["EMPTY"] + n for n in range(1, 9)}
    for name, entry in read_toml(ART / "mines.toml").items():
        faces[indexes[name]] = look.face(entry)
    for index in range(indexes["EMPTY"], indexes["FLAG"] + 1):
        faces[index + indexes["SHINE"]] = shining(faces[index])
    return Page([faces[index] for index in range(len(faces))])
