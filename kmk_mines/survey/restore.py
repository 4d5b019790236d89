"""Lays the save over the settings.

Beside each saved choice is what the setting said at the time. Once that has been edited, the
choice is dropped.
"""

from __future__ import annotations

from array import array

import microcontroller
from micropython import const

from kmk_mines.shared.catalogue import CHOICES, FIRST_CHOICE, GAMES
from kmk_mines.shared.save import SIZE, Region

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Note, Settings
    from kmk_mines.survey.survey import Findings

_NO = const(2)  # As the last choice: the player has withdrawn their consent.


def restore(found: Findings, keeps_a_save: bool, notes: list[Note]) -> None:
    """A later release's save may have more fields than this one uses. They are kept."""
    settings = found.settings
    saved = _read_the_save(found, notes) if keeps_a_save else None
    fields = found.fields = array("H", saved or ())
    while len(fields) < max([game.fields.stop for game in GAMES]):
        fields.append(0)
    has_agreed = saved is not None and fields[FIRST_CHOICE + len(CHOICES) - 1] & 255 != _NO
    is_stale = _apply_choices(fields, settings)
    if has_agreed and settings["save"] == "ask":
        settings["save"] = "yes"
    found.may_write = settings["save"] == "yes"
    found.saved = fields[:] if found.may_write and not is_stale else fields[:0]


def _read_the_save(found: Findings, notes: list[Note]) -> array[int] | None:
    nvm, settings = getattr(microcontroller, "nvm", None), found.settings
    offset = settings["save_offset"]
    if not (nvm and 0 <= offset <= len(nvm) - SIZE):
        if settings["save"] != "no" and offset >= 0:
            notes.append(("save", "cannot save: this board's nvm has no room at MINES_SAVE_OFFSET"))
        return None
    region = Region(nvm, offset)
    try:
        saved = region.read()
        if not saved and settings["save"] == "yes" and region.is_foreign():
            notes.append(("save", "the save will replace other data. MINES_SAVE_OFFSET moves it"))
    except MemoryError:  # An ESP32 reads all 8 KB of nvm each time.
        notes.append(("save", "cannot read the save: there is too little free memory"))
        return None
    found.nvm = nvm
    return saved


def _apply_choices(fields: array[int], settings: Settings) -> bool:
    """Return whether any was dropped."""
    dropped = False
    for field, (name, values) in enumerate(CHOICES, FIRST_CHOICE):
        given = values.index(settings[name]) + 1 if settings[name] else 0
        choice = fields[field] & 255
        if fields[field] >> 8 != given:
            dropped = dropped or choice > 0
            fields[field] = given << 8
        elif 0 < choice <= len(values):  # Any other is a later version's.
            settings[name] = values[choice - 1]
        if not settings[name] and name != "idle_style":  # Its default depends on the keyboard.
            settings[name] = "ask" if name == "save" else values[0]
    return dropped
