"""The menu's pages."""

from kmk_mines.screens.menu import item_count
from kmk_mines.shared import panel
from kmk_mines.shared.catalogue import CHOICES, GAMES, LANGUAGES, THEMES
from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets.face import Page
from kmk_mines_desktop.sheets.look import Entry, Look, read_toml
from kmk_mines_desktop.sheets.panel import EMPTY, LIT, Item, panel_page

BACK: Entry = {"text": "$back", "led": "#302800"}  # Like Menu, and unlike New beside it.
_ANSWERS: list[Item] = [
    [EMPTY | {"led": "#000000"}] * 2,
    [{"picture": "yes", "letter": "Y", "oled": "yes", "led": "#00c000"}, {"text": "$yes"}],
    [{"picture": "no", "letter": "N", "oled": "x", "led": "#c00000"}, {"text": "$no"}],
]
_ASKING: Entry = {"letter": "?", "oled": "solid ?", "led": "#c0c0c0", "blink": "oooooo.."}
_WARNING: Entry = {"letter": "!", "oled": "solid !", "led": "#ff6000", "blink": "oo..oo.."}


def menu_pages(look: Look) -> list[Page]:
    art = read_toml(ART / "menu.toml")
    banner: list[Entry] = []
    for number, (name, led) in enumerate(art["tabs"].items(), 1):
        tab = {"picture": f"tab_{name}", "text": f"${name}", "label": f"${name}", "led": led}
        tab |= {"letter": str(number), "oled": str(number)}
        banner += [tab, tab | LIT | {"led": "#c0c0c0"}]
    games = [read_toml(ART / f"{game.name}.toml")["in_the_menu"] for game in GAMES]
    lists = art["pages"] | {"game": games, "theme": _themes(), "language": _languages()}
    contents = [(name, items, name in dict(CHOICES)) for name, items in lists.items()]
    for name, page in (art["questions"] | art["notices"]).items():
        asks = name in art["questions"]
        sign = _ASKING if asks and page["picture"] != "warning" else _WARNING
        first: Item = [sign | {"picture": page["picture"]}, {"text": f"${name}"}]
        contents.append((page["tab"], [first, *_ANSWERS * asks], False))
    contents.append(("stats", art["mined_out"]["stats"], False))
    contents.append(("help", read_toml(ART / "mined_out.toml")["help"], False))
    if any(len(items) != item_count(page) for page, (_, items, _) in enumerate(contents)):
        raise ValueError("menu.toml and kmk_mines/screens/menu.py count different items")
    pages = []
    for tab_name, items, is_a_choice in contents:
        title = {"text": f"${tab_name}", "label": ""}
        fixed = {panel.TITLE: title, panel.LEVEL: BACK}
        if tab_name == "theme":  # The rest of the keys show it off.
            fixed[panel.EMPTY] = EMPTY | {"picture": "closed", "led": "$closed_led"}
        pages.append(panel_page(look, fixed, banner, items, is_a_choice))
    return pages


def _themes() -> list[Item]:
    return [
        [{"picture": f"{name}/flag@-18 {name}/mine@15"}, {"text": f"$theme_{name}"}]
        for name in THEMES
    ]


def _languages() -> list[Item]:
    names = [read_toml(ART / "languages" / f"{c}.toml").get("own_name", c) for c in LANGUAGES]
    return [[{"label": c}, {"text": name}] for c, name in zip(LANGUAGES, names, strict=True)]
