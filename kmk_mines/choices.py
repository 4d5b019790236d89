"""What the menu can choose, and how a saved choice and a setting share the last word.

The save stores a choice by its place in these lists, so they only ever grow at the end. Beside
it goes what the setting said at the time: once that has been edited, the choice is dropped.
"""

from __future__ import annotations

from array import array

from micropython import const

from kmk_mines.frame import IDLE_STYLES, LANGUAGE, THEME
from kmk_mines.save import find_nvm, is_foreign, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.half import Half
    from kmk_mines.protocols import Settings

GAMES = ("mines", "mined_out")
THEMES = ("classic", "garden", "ocean", "space", "haunted")
LANGUAGES = ("en-GB", "fr-FR", "es-CL", "de-DE", "en-AU", "en-LCY")
CHOICES = (
    ("game", GAMES),
    ("theme", THEMES),
    ("idle_style", IDLE_STYLES),
    ("language", LANGUAGES),
    ("save", ("yes", "no", "ask")),
)

# Of the save's fields. Each is the setting << 8 | the choice, from 1, or 0 for none.
_FIRST = const(4)
_FIELDS = const(13)
_NO = const(2)  # As the last choice: the player has withdrawn their consent.


def restore(half: Half, settings: Settings) -> None:
    """Give the half its saved fields, and put the choices that still hold into the settings."""
    at = settings["save_offset"]
    nvm = find_nvm(at) if half.place.has_usb else None
    saved = read(nvm, at)[0] if nvm else None
    half.fields = fields = array("H", saved or ())
    while len(fields) < _FIELDS:
        fields.append(0)
    dropped = False
    agreed = saved is not None and fields[_FIRST + 4] & 255 != _NO
    for field, (name, names) in enumerate(CHOICES, _FIRST):
        given = names.index(settings[name]) + 1 if settings[name] else 0
        choice = fields[field] & 255
        if fields[field] >> 8 != given:
            dropped = dropped or choice > 0
            fields[field] = given << 8
        elif 0 < choice <= len(names):  # Any other is a later version's.
            settings[name] = names[choice - 1]
    for name, names in CHOICES:  # The default idle style depends on the keyboard.
        if name != "idle_style" and not settings[name]:
            settings[name] = "ask" if name == "save" else names[0]
    if agreed and settings["save"] == "ask":
        settings["save"] = "yes"
    if nvm and settings["save"] == "yes":
        half.written = fields[:0] if dropped else fields[:]
        if not saved and is_foreign(nvm, at):
            half.notes.append(
                ("save", "the save will replace other data. MINES_SAVE_OFFSET moves it")
            )
    elif not nvm and half.place.has_usb and settings["save"] != "no" and at >= 0:
        half.notes.append(
            ("save", "cannot save: this board's nvm has no room at MINES_SAVE_OFFSET")
        )
    half.frame.header[THEME] = THEMES.index(settings["theme"])
    half.frame.header[LANGUAGE] = LANGUAGES.index(settings["language"])


def choose(half: Half, kind: int, index: int) -> None:
    name, names = CHOICES[kind]
    if half.settings[name] != names[index]:
        half.settings[name] = names[index]
        half.fields[_FIRST + kind] = half.fields[_FIRST + kind] & 0xFF00 | index + 1
