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

    def should_ask(self) -> bool:
        """Whether to ask for consent. It is true once a boot, and until an answer that is No."""
        is_open = self._store.settings["save"] == "ask"
        if is_open:
            self._store.settings["save"] = "no"
        return bool(is_open)

    def would_erase(self) -> bool:
        """Whether saving would replace somebody else's data."""
        region = self._store.region
        if self._store.may_write or not region:
            return False
        is_foreign = region.get().is_foreign()
        region.drop()
        return is_foreign
