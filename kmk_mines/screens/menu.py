"""The menu as a screen: eight tabs along the top, and the open tab's items below them."""

from __future__ import annotations

from micropython import const

from kmk_mines.core.frame import IDLE_STYLE, LANGUAGE, LONG_NUMBERS, NUMBERS, THEME
from kmk_mines.screens import LEAVE, Screen
from kmk_mines.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.core.frame import Frame
    from kmk_mines.core.grid import Grid
    from kmk_mines.protocols import Record
    from kmk_mines.store.choices import Choices, Kinds

# The pages. The first eight are the tabs, which begin with the store's five choices.
_GAME = const(0)
_IDLE = const(2)
_SAVE = const(4)
_STATS = const(5)
_ASK_SAVE = const(8)
_ASK_ERASE = const(9)
_ASK_CLEAR = const(10)
_ASK_FIRE = const(11)
_NO_NVM = const(12)
_TAB = (_SAVE, _SAVE, _STATS, _IDLE, _SAVE)  # That each page after the tabs belongs to.

_FIELDS = (0, THEME, IDLE_STYLE, LANGUAGE, 0)  # Where the header carries each choice.
_STATS_AT = LONG_NUMBERS + NUMBERS[1:]  # Wins, losses, top level and best time.
_TOP_LEVEL = const(2)
_BEST_TIME = const(3)  # Kept as what it lacks of the most.
_CLEAR = const(4)
_MOST = const(9999)
_YES = const(2)  # After the question and a gap, so that no double tap lands on it.
_NO = const(3)


def item_counts(kinds: Kinds) -> list[int]:
    """By page."""
    return [len(values) for _, values in kinds[:_SAVE]] + [2, 5, 6, 5, 4, 4, 4, 4, 1]


class Menu(Screen):
    def __init__(self, grid: Grid, frame: Frame, stats: Record, choices: Choices) -> None:
        self._grid = grid
        self._frame = frame
        self._stats = stats
        self._choices = choices
        self._panel = Panel(grid, frame)
        self._page = _GAME
        self._is_first = self._stale = True
        if choices.should_ask():
            question = _ASK_SAVE if choices.can_save else _NO_NVM
            self._page = _ASK_ERASE if choices.would_erase() else question

    def press(self, slot: int, now: int) -> None:
        if self._page < _ASK_SAVE:  # A question stays in the caption.
            self._panel.point(self._panel.item_at(slot))

    def hold(self, slot: int) -> bool:
        return self._panel.item_at(slot) >= 0

    def tap(self, slot: int, now: int) -> bool:
        page, index = self._page, self._panel.item_at(slot)
        if slot == self._grid.level:
            self.wants = LEAVE
        elif self._panel.banner_at(slot) >= 0:
            self._is_first = False
            self._turn(self._panel.banner_at(slot))
        elif index >= 0 and page <= _SAVE:
            self._pick(page, index)
        elif index == _CLEAR and page == _STATS:
            self._turn(_ASK_CLEAR)
        elif index in (_YES, _NO) and page >= _ASK_SAVE:
            if index == _YES:
                self._confirm(page)
            self._turn(_GAME if self._is_first else _TAB[page - _ASK_SAVE])
        return False

    def step(self, now: int) -> bool:
        if not self._stale:
            return False
        self._stale = False
        page = self._page
        chosen = self._panel.focus = 0
        if page <= _SAVE:
            self._panel.focus = self._choices.chosen(page)
            chosen = 1 << self._panel.focus
        elif page == _STATS:
            for index, at in enumerate(_STATS_AT):
                value = min(self._stats[index], _MOST)
                self._frame.set_number(at, _MOST - value if index == _BEST_TIME else value)
                chosen |= (index >= _TOP_LEVEL and not value) << index  # Which shows a dash.
        tab = page if page < _ASK_SAVE else _TAB[page - _ASK_SAVE]
        self._panel.paint(page, item_counts(self._choices.kinds)[page], chosen, 1 << tab)
        return True

    def _turn(self, page: int) -> None:
        self._page = _NO_NVM if page == _SAVE and not self._choices.can_save else page
        self._stale = True

    def _pick(self, page: int, index: int) -> None:
        values = self._choices.kinds[page][1]
        is_new = index != self._choices.chosen(page)
        if is_new and values[index] == "iddqd":
            self._turn(_ASK_FIRE)  # It can shut the player out of the menu.
        elif is_new and values[index] == "yes" and self._choices.would_erase():
            self._turn(_ASK_ERASE)
        else:
            self._choose(page, index)

    def _confirm(self, page: int) -> None:
        if page == _ASK_CLEAR:
            for index in range(len(self._stats)):
                self._stats[index] = 0
        elif page == _ASK_FIRE:
            self._choose(_IDLE, self._choices.kinds[_IDLE][1].index("iddqd"))
        else:
            self._choose(_SAVE, 0)

    def _choose(self, kind: int, index: int) -> None:
        self._choices.choose(kind, index)
        self._stale = True
        if _FIELDS[kind]:
            self._frame.header[_FIELDS[kind]] = index
        elif kind == _GAME:
            self.wants = LEAVE
