"""Lays the save over the settings. Unloaded afterwards.

Beside each saved choice is what the setting said at the time. Once that has been edited, the
choice is dropped.
"""

from __future__ import annotations

from array import array

from micropython import const

from kmk_mines.store.choices import FIRST_CHOICE
from kmk_mines.store.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Late, Note, Settings
    from kmk_mines.store.choices import Kinds
    from kmk_mines.store.save import Region

_NO = const(2)  # As the last choice: the player has withdrawn their consent.


def restore(
    settings: Settings,
    choices: Kinds,
    size: int,
    region: Late[Region],
    keeps_a_save: bool,
    notes: list[Note],
) -> Store:
    """`size` is how many fields this release uses. A later one's save may have more."""
    has_room = keeps_a_save and region.get().exists
    saved, is_foreign = None, False
    try:
        saved = region.get().read() if has_room else None
        if has_room and not saved and settings["save"] == "yes":
            is_foreign = region.get().is_foreign()
    except MemoryError:  # An ESP32 reads all 8 KB of nvm each time.
        notes.append(("save", "cannot read the save: there is too little free memory"))
        has_room = keeps_a_save = False
    fields = array("H", saved or ())
    while len(fields) < max(size, FIRST_CHOICE + len(choices)):
        fields.append(0)
    has_agreed = saved is not None and fields[FIRST_CHOICE + len(choices) - 1] & 255 != _NO
    is_stale = _apply_choices(fields, choices, settings)
    if has_agreed and settings["save"] == "ask":
        settings["save"] = "yes"
    if is_foreign:
        notes.append(("save", "the save will replace other data. MINES_SAVE_OFFSET moves it"))
    elif (
        keeps_a_save and not has_room and settings["save"] != "no" and settings["save_offset"] >= 0
    ):
        notes.append(("save", "cannot save: this board's nvm has no room at MINES_SAVE_OFFSET"))
    region.drop()
    return Store(settings, fields, region if has_room else None, is_stale)


def _apply_choices(fields: array[int], choices: Kinds, settings: Settings) -> bool:
    """Return whether any was dropped."""
    dropped = False
    for field, (name, values) in enumerate(choices, FIRST_CHOICE):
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
