"""A page for kmk_mines/shared/panel.py."""

from kmk_mines.shared import panel
from kmk_mines.shared.header import HIDE_FACE
from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets.face import Page
from kmk_mines_desktop.sheets.look import Entry, Look, read_toml

Item = list[Entry]

EMPTY: Entry = {"letter": ".", "oled": ".", "console": "bright black"}
LIT: Entry = {"inverted": True, "letter": "#", "oled": "solid", "console": "bright white"}
_UPPER: Entry = {"letter": "o", "oled": "o", "console": "bright cyan", "led": "#002838"}
_LOWER: Entry = {"letter": "-", "oled": "-", "console": "cyan", "led": "#000c10"}
_WHITE = "#c0c0c0"
_CAPTION_LINES = 3


def panel_page(
    look: Look,
    fixed: dict[int, Entry],
    banner: list[Entry],
    items: list[Item],
    choosable: bool = False,
) -> Page:
    """`fixed` has the faces before the banner, which has a plain and a lit entry for each key."""
    if len(items) > panel.WIDTH:
        raise ValueError(f"a page has room for {panel.WIDTH} items, not {len(items)}")
    fixed = {panel.EMPTY: EMPTY, HIDE_FACE: read_toml(ART / "mines.toml")["HIDE"]} | fixed
    faces = [
        look.face(fixed.get(index, {}), is_panel=index == panel.TITLE)
        for index in range(panel.BANNER)
    ]
    faces += [look.face(entry, is_panel=True) for entry in banner]
    for upper, lower, *chosen in items:
        if choosable and not chosen:
            chosen = [upper | LIT | {"led": _WHITE}, lower]
        entries = [upper, lower, *(chosen or (upper, lower))]
        faces += [
            look.face(base | e, is_panel=True)
            for base, e in zip((_UPPER, _LOWER) * 2, entries, strict=True)
        ]
        caption = "\n".join(filter(None, (face.caption for face in faces[-4:-2])))
        if caption.count("\n") >= _CAPTION_LINES:
            raise ValueError(f"{caption!r} in {look.language} does not fit on a status OLED")
    return Page(faces, is_panel=True)
