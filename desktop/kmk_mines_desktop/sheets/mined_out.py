"""Mined Out's pages: the field, the title and the help."""

from kmk_mines.screens.mined_out import painter, title
from kmk_mines.shared import panel
from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets.face import Page
from kmk_mines_desktop.sheets.look import Entry, Look, face_index, read_toml
from kmk_mines_desktop.sheets.menu import BACK
from kmk_mines_desktop.sheets.panel import EMPTY, LIT, Item, panel_page

_NAME = "Mined Out"
_FIGURE_LETTERS = "@ABCD"
_FUSE: Entry = {"picture": "fuse", "letter": "~", "oled": "+", "led": "#ff6000"}
_BLAST: Entry = {"picture": "blast", "letter": "*", "oled": "solid +", "led": "#ffffff"}


def mined_out_pages(look: Look) -> list[Page]:
    art, mines = read_toml(ART / "mined_out.toml"), read_toml(ART / "mines.toml")
    banner: list[Entry] = []
    for letter in _NAME.upper().replace(" ", ""):
        banner += [{"label": letter, "letter": letter, "oled": "solid", "led": "#302000"}, _FUSE]
    items: list[Item] = []
    for character in art["characters"]:
        upper, lower = {k: character[k] for k in ("picture", "oled")}, {"text": character["name"]}
        chosen = upper | LIT | {"oled": "solid " + character["oled"], "led": "#c0c0c0"}
        items.append([upper, lower, chosen, lower])
    items += [item if len(item) > 2 else [*item, _BLAST, item[1]] for item in art["title"]]
    if (len(items), len(art["help"])) != (title.ITEMS, title.HELP_ITEMS):
        raise ValueError("mined_out.toml and ITEMS in mined_out/title.py count different items")
    fixed = {panel.TITLE: {"text": _NAME, "label": ""}, panel.EMPTY: EMPTY}
    return [
        _field_page(look, art, mines),
        panel_page(look, fixed | {panel.LEVEL: mines["MENU"]}, banner, items),
        panel_page(look, fixed | {panel.LEVEL: BACK}, banner, art["help"]),
    ]


def _field_page(look: Look, art: Entry, mines: Entry) -> Page:
    numbers = [mines["EMPTY"] | {"oled": "0"}] + [mines[str(count)] for count in range(1, 5)]
    footprints = {"text": ":", "picture": "footprints", "led": "#080400", "oled": "steps"}
    crater = {"text": "o", "picture": "crater", "console": "red", "led": "#200000", "oled": "o"}
    craters = [crater | {"picture": "crater@-17", "digit": str(n)} for n in range(5)]
    figures = []
    for character in art["characters"]:
        for count, number in enumerate(numbers):
            figure = {"picture": character["picture"] + "@-17", "digit": str(count)}
            figure |= {"text": _FIGURE_LETTERS[count], "oled": f"solid {count}", "inverted": True}
            light = {"led": number.get("led", "#ffffff"), "blink": "ooo.ooo."}
            figures.append(figure | light | {"console": "bright white"})
        leaving = {"text": "&", "picture": character["picture"] + " sparkle", "led": "#00ffc0"}
        figures.append(leaving | {"inverted": True, "oled": "solid exit"})
    named = {"EMPTY": [*numbers, footprints], "CRATER": [*craters, crater], "FIGURE": figures}
    faces = {0: look.face({})}
    for name, entries in (named | art["field"]).items():
        listed = entries if isinstance(entries, list) else [entries]
        for index, entry in enumerate(listed, face_index(painter, name)):
            faces[index] = look.face(mines.get(entry.get("like"), {}) | entry)
    return Page([faces[index] for index in range(len(faces))])
