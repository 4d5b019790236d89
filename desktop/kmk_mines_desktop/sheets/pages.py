"""Every screen's pages, by mode."""

from collections.abc import Callable
from functools import cache

from kmk_mines.screens.mines import painter as mines
from kmk_mines.shared.catalogue import GAMES, LANGUAGES, MENU, THEMES
from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets.encode import Variants
from kmk_mines_desktop.sheets.face import Page
from kmk_mines_desktop.sheets.look import Look, face_index, read_toml, shining
from kmk_mines_desktop.sheets.menu import menu_pages
from kmk_mines_desktop.sheets.mined_out import mined_out_pages


@cache
def pages(theme: str = THEMES[0], language: str = LANGUAGES[0]) -> dict[int, Page]:
    look = Look(theme, language)
    by_mode: dict[int, Page] = {}
    for entry in (MENU, *GAMES):
        build = _OWN_BUILDERS.get(entry.name)
        own = build(look) if build else [_plain_page(look, entry.name)]
        for mode, page in enumerate(own, entry.first_page):
            if by_mode.setdefault(mode, page) is not page:
                raise ValueError(f"page {mode} of {entry.name} is taken: see shared/catalogue.py")
    return by_mode


def all_pages() -> tuple[Variants, Variants]:
    for kind, listed, found in (
        ("THEMES", THEMES, [folder.name for folder in ART.glob("themes/[!.]*/")]),
        ("LANGUAGES", LANGUAGES, [file.stem for file in ART.glob("languages/[!.]*.toml")]),
    ):
        if unlisted := sorted(set(found) - set(listed)):
            place = "kmk_mines/shared/catalogue.py"
            raise ValueError(f"add {unlisted[0]} to the end of {kind} in {place}")
    return [pages(theme) for theme in THEMES], [pages(language=code) for code in LANGUAGES]


def _plain_page(look: Look, name: str) -> Page:
    """The blank, Hide, and then the game's faces in the order of its file."""
    hide, own = read_toml(ART / "mines.toml")["HIDE"], read_toml(ART / f"{name}.toml")["faces"]
    return Page([look.face({}), *map(look.face, [hide, *own])])


def _mines_pages(look: Look) -> list[Page]:
    faces = {0: look.face({})}
    empty, flag, shine = (face_index(mines, name) for name in ("EMPTY", "FLAG", "SHINE"))
    for name, entry in read_toml(ART / "mines.toml").items():
        if name.isdigit():
            faces[empty + int(name)] = look.face(entry)
        elif name.isupper():
            faces[face_index(mines, name)] = look.face(entry)
    for index in range(empty, flag + 1):
        faces[index + shine] = shining(faces[index])
    return [Page([faces[index] for index in range(len(faces))])]


_OWN_BUILDERS: dict[str, Callable[[Look], list[Page]]] = {
    "mines": _mines_pages,
    "mined_out": mined_out_pages,
    "menu": menu_pages,
}
