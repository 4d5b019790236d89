"""The screens, and all else that the menu offers. A new game needs only its entry in GAMES.

Saves and the link know a choice by its place in these lists, so they only ever grow at the end.
A game's pages and fields never change either. The screen's own code sees none of them.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    Kinds = tuple[tuple[str, tuple[str, ...]], ...]  # Each setting's name, and its values.


class Entry:
    def __init__(self, name: str, file: str, first_page: int, fields: range) -> None:
        self.name = name
        self.file = file  # Which has its `open_screen`.
        self.first_page = first_page
        self.fields = fields  # Of the save.


GAMES = (
    Entry("mines", "screens.mines.screen", 3, range(4)),
    Entry("mined_out", "screens.mined_out.screen", 4, range(9, 15)),
)
MENU = Entry("menu", "screens.menu", 8, range(15))  # It shows the stats of those two.
TODAY = Entry("today", GAMES[0].file, GAMES[0].first_page, range(0))  # It counts in no stats.

THEMES = ("classic", "garden", "ocean", "space", "haunted")
LANGUAGES = ("en-GB", "fr-FR", "es-CL", "de-DE", "en-AU", "en-LCY")
IDLE_STYLES = ("none", "pulse", "jitter", "eden", "iddqd")

# The save's fields from here hold these. Each is the setting << 8 | the choice, from 1, or 0.
FIRST_CHOICE = const(4)
CHOICES: Kinds = (
    ("game", tuple([game.name for game in GAMES])),
    ("theme", THEMES),
    ("idle_style", IDLE_STYLES),
    ("language", LANGUAGES),
    ("save", ("yes", "no", "ask")),
)
