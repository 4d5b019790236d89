"""What the menu can choose, consent to saving included.

The save stores a choice by its place in these lists, so they only ever grow at the end.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.core.frame import IDLE_STYLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.store.store import Store

    Kinds = tuple[tuple[str, tuple[str, ...]], ...]  # Each setting's name, and its values.

THEMES = ("classic", "garden", "ocean", "space", "haunted")
LANGUAGES = ("en-GB", "fr-FR", "es-CL", "de-DE", "en-AU", "en-LCY")
# Of the save's fields. Each choice is the setting << 8 | the choice, from 1, or 0 for none.
FIRST_CHOICE = const(4)


def kinds_of_choice(games: list[str]) -> Kinds:
    return (
        ("game", tuple(games)),
        ("theme", THEMES),
        ("idle_style", IDLE_STYLES),
        ("language", LANGUAGES),
        ("save", ("yes", "no", "ask")),
    )


class Choices:
    def __init__(self, store: Store, games: list[str]) -> None:
        self.kinds = kinds_of_choice(games)
        self.can_save = bool(store.region)
        self._store = store

    def chosen(self, kind: int) -> int:
        name, values = self.kinds[kind]
        return values.index(self._store.settings[name])

    def choose(self, kind: int, index: int) -> None:
        store, field = self._store, FIRST_CHOICE + kind
        name, values = self.kinds[kind]
        if store.settings[name] != values[index]:
            store.settings[name] = values[index]
            store.fields[field] = store.fields[field] & 0xFF00 | index + 1
        store.may_write = store.may_write or store.settings["save"] == "yes"

    def is_unanswered(self) -> bool:
        return bool(self._store.settings["save"] == "ask")

    def erase(self, fields: tuple[int, ...]) -> None:
        """In the save too, even with saving off, or they would be back after a restart."""
        store, region = self._store, self._store.region
        for field in fields:
            store.fields[field] = 0
        if store.may_write or not region:
            return
        try:
            saved = region.get().read()
            if saved:
                for field in fields:
                    if field < len(saved):
                        saved[field] = 0
                region.get().write(saved)
        except Exception as error:
            print("Mines: cannot save:", repr(error))
        region.drop()

    def would_erase(self) -> bool:
        """Whether saving would replace somebody else's data."""
        region = self._store.region
        if self._store.may_write or not region:
            return False
        try:
            return region.get().is_foreign()
        except MemoryError:  # So it might.
            return True
        finally:
            region.drop()
