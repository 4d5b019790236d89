"""What the faces of a game mean to a page: their words, and how long each key's hold takes."""

from dataclasses import dataclass
from typing import NamedTuple

_FUSE_MS = 2000  # Of Mined Out's plunger.
_CLOSED_OR_FLAGGED = "#F?!"
_PLUNGER, _BLANK, _CHOSEN, _ANSWERS = "Tt", ".", "#", "YN"  # Letters of a panel.
_BOTH_GAMES = {"F": "flag", "*": "mine", "X": "the mine that was hit", "x": "wrong flag"}
_MEANINGS = {
    "mines": {
        **_BOTH_GAMES,
        **{"#": "closed", ".": "empty", "?": "closed, and safe", "!": "flag, and wrong"},
    },
    "mined_out": {
        **_BOTH_GAMES,
        **{letter: f"you, mines beside: {count}" for count, letter in enumerate("@ABCD")},
        **{"#": "unknown", "_": "safe ground", ".": "trail, 0", ":": "trail", "&": "you, through"},
        **{digit: f"trail, {digit}" for digit in "1234"},
        **{"k": "key", "s": "shield", "$": "chest", "+": "picked up", "%": "shield breaking"},
        **{"o": "crater", "G": "gate, shut", "^": "gate, rising", ">": "gate, open"},
    },
}
_STARS = {"*": "One star", "**": "Two stars", "***": "Three stars"}
ITEMS_HELD = {"-": "nothing", "k": "key", "s": "shield", "k s": "key and shield"}


class ShownKey(NamedTuple):
    name: str  # As in a script.
    letter: str
    text: str

    @property
    def cell(self) -> tuple[int, int] | None:
        x, comma, y = self.name.partition(",")
        return (int(x), int(y)) if comma else None


class Choice(NamedTuple):
    slot: int
    words: str
    is_tab: bool
    is_chosen: bool
    is_an_answer: bool = False


@dataclass(frozen=True)
class Reading:
    screen: str
    keys: dict[int, ShownKey]  # By the page's index. Empty outside a game.
    is_panel: bool  # The menu, and Mined Out's title and instructions.

    def shows(self, letters: str) -> bool:
        return any(key.letter in letters for key in self.keys.values() if key.cell)

    @property
    def is_the_title(self) -> bool:
        return self._plunger_column() is not None

    def texts(self) -> dict[int, str]:
        return {
            index: key.text if not key.cell or self.is_panel and key.text else key.letter
            for index, key in self.keys.items()
        }

    def spoken(self, legends: list[str]) -> list[str]:
        """A name for each key that a screen reader can say."""
        names = [legend or "Unused key" for legend in legends]
        for index, key in self.keys.items():
            if key.cell:
                x, y = key.cell
                names[index] = f"Row {y + 1}, column {x + 1}: {self._cell_words(key)}"
            elif key.text:
                names[index] = self._control_words(key)
        return names

    def hold_times(self, flag_ms: int) -> dict[int, int]:
        """Milliseconds, for each key on which a hold does something."""
        times = {index: self._hold_time(key, flag_ms) for index, key in self.keys.items()}
        return {index: ms for index, ms in times.items() if ms}

    def choices(self) -> list[Choice]:
        """A panel's tabs, then its items."""
        tabs, items = [], {}
        for index, key in self.keys.items() if self.is_panel else ():
            match key.cell:
                case (_, 0) if key.text:
                    tabs.append(Choice(index, key.text, True, key.letter == _CHOSEN))
                case (x, y) if y and key.letter != _BLANK and x not in items:
                    is_chosen, is_an_answer = key.letter == _CHOSEN, key.letter in _ANSWERS
                    items[x] = Choice(index, self._item_words(x), False, is_chosen, is_an_answer)
        return [*tabs, *items.values()]

    def _cell_words(self, key: ShownKey) -> str:
        assert key.cell
        if not self.is_panel:
            return _MEANINGS.get(self.screen, {}).get(key.letter, key.letter)
        x, y = key.cell
        words = self._item_words(x) if y and key.letter != _BLANK else key.text
        return (words or "blank") + ", chosen" * (key.letter == _CHOSEN)

    def _item_words(self, column: int) -> str:
        """An item is two keys, one above the other."""
        keys = (key for key in self.keys.values() if key.cell and key.cell[1])
        texts = (key.text for key in keys if key.name.startswith(f"{column},") and key.text)
        return ": ".join(_STARS.get(text, text) for text in texts)

    def _control_words(self, key: ShownKey) -> str:
        if key.name == "counter" and self.screen == "mines":
            return f"Mines left: {key.text}. Hold for a hint"
        if key.name == "counter" and self.screen == "mined_out":
            return f"You hold: {ITEMS_HELD.get(key.text, key.text)}"
        if key.name == "level" and not self.is_panel:
            return f"{key.text}. Hold for the menu"
        return key.text

    def _hold_time(self, key: ShownKey, flag_ms: int) -> int:
        if self.is_panel:
            is_the_plunger = key.cell and key.cell[0] == self._plunger_column() and key.cell[1]
            return _FUSE_MS if is_the_plunger and key.letter != _BLANK else 0
        if key.cell:
            return flag_ms if key.letter in _CLOSED_OR_FLAGGED else 0
        gives_a_hint = key.name == "counter" and self.screen == "mines"
        return flag_ms if gives_a_hint or key.name == "level" else 0

    def _plunger_column(self) -> int | None:
        """The title's name has a T as well, but in the top row."""
        if not (self.is_panel and self.screen == "mined_out"):
            return None
        cells = (key.cell for key in self.keys.values() if key.letter in _PLUNGER)
        return next((cell[0] for cell in cells if cell and cell[1]), None)
