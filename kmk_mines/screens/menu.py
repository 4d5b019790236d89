"""The menu as a screen: eight tabs along the top, and the open tab's items below them."""

from __future__ import annotations

from micropython import const

from kmk_mines.shared.catalogue import CHOICES, IDLE_STYLES
from kmk_mines.shared.header import IDLE_STYLE, LANGUAGE, LONG_NUMBERS, NUMBERS, THEME
from kmk_mines.shared.panel import Panel
from kmk_mines.shared.screen import LEAVE, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.play.store import Store
    from kmk_mines.protocols import Record, Snapshot
    from kmk_mines.stage.frame import Frame
    from kmk_mines.stage.grid import Grid

# The pages. The first eight are the tabs, which begin with the five CHOICES.
_GAME = const(0)
_IDLE = const(2)
_SAVE = const(4)
_STATS = const(5)
_HELP = const(6)
_CREDITS = const(7)
_ASK_SAVE = const(8)
_ASK_ERASE = const(9)
_ASK_CLEAR = const(10)
_ASK_FIRE = const(11)
_NO_NVM = const(12)
_OUT_STATS = const(13)  # Mined Out's.
_OUT_HELP = const(14)
# The tab that each later page belongs to.
_TAB = (_SAVE, _SAVE, _STATS, _IDLE, _SAVE, _STATS, _HELP)

_FIELDS = (0, THEME, IDLE_STYLE, LANGUAGE, 0)  # Where the header carries each choice.
_STATS_AT = LONG_NUMBERS + NUMBERS[1:]  # Wins, losses, top level and best time.
_TOP_LEVEL = const(2)
_BEST_TIME = const(3)  # Kept as what it lacks of the most.
_COUNTS = (0, 1, 2, 3, 13, 14)  # Of the save's fields: those, then Mined Out's runs and wins.
_MOST = const(9999)
_YES = const(2)  # After the question and a gap.
_NO = const(3)
# On the pages that are neither a list of choices nor a question.
_ITEM_COUNTS = {_SAVE: 2, _STATS: 6, _HELP: 6, _CREDITS: 5, _NO_NVM: 1, _OUT_STATS: 4, _OUT_HELP: 8}


def item_count(page: int) -> int:
    return len(CHOICES[page][1]) if page < _SAVE else _ITEM_COUNTS.get(page, _NO + 1)


def open_screen(
    grid: Grid, frame: Frame, record: Record, snapshot: Snapshot, store: Store
) -> Screen:
    return Menu(grid, frame, record, store)


class Menu(Screen):
    def __init__(self, grid: Grid, frame: Frame, fields: Record, store: Store) -> None:
        self._grid = grid
        self._frame = frame
        self._fields = fields
        self._store = store
        self._panel = Panel(grid, frame)
        self._page, self._painted = _GAME, -1
        self._tapped = grid.menu  # The latest slot, on which a question must put no answer.
        self._is_first = self._stale = True
        if store.settings["save"] == "ask":
            self._turn(_SAVE)
            if not store.can_save:  # Which is told once.
                store.choose(_SAVE, 1)

    def name(self, slot: int) -> bytes:
        return self._panel.name(slot)

    def tap(self, slot: int, now: int) -> None:
        page = self._page
        index = self._panel.item_at(slot) if page == self._painted else -1  # Or it is another's.
        is_a_question = _ASK_SAVE <= page < _NO_NVM
        if not is_a_question:  # Which stays in the caption.
            self._tapped = slot
            self._panel.point(index)
        if slot == self._grid.level:
            self.wants = LEAVE
        elif self._panel.banner_at(slot) >= 0:
            self._is_first = False
            self._open(self._panel.banner_at(slot))
        elif index >= 0 and page <= _SAVE:
            self._pick(page, index)
        elif page in (_STATS, _OUT_STATS):  # The last two items are Clear and the other game.
            from_the_end = item_count(page) - index
            if from_the_end == 2:
                self._turn(_ASK_CLEAR)
            elif from_the_end == 1:
                self._turn(_STATS + _OUT_STATS - page)
        elif index in (_YES, _NO) and is_a_question:
            self._answer(page, index == _YES)
            self._open(_GAME if self._is_first else _TAB[page - _ASK_SAVE])

    def step(self, now: int) -> bool:
        if not self._stale:
            return False
        self._stale = False
        page = self._painted = self._page
        chosen = self._panel.focus = 0
        if page <= _SAVE:
            self._panel.focus = self._store.chosen(page)
            chosen = 1 << self._panel.focus
        elif page in (_STATS, _OUT_STATS):
            for index, field in enumerate(_COUNTS[:4] if page == _STATS else _COUNTS[4:]):
                value = min(self._fields[field], _MOST)
                shown = _MOST - value if index == _BEST_TIME else value
                self._frame.set_number(_STATS_AT[index], shown)
                chosen |= (index >= _TOP_LEVEL and not value) << index  # Which shows a dash.
        tab = page if page < _ASK_SAVE else _TAB[page - _ASK_SAVE]
        count = item_count(page)
        # Yes and No stand where a question has them.
        self._panel.paint(page, count, chosen, 1 << tab, page == _SAVE)
        under_the_finger = self._panel.item_at(self._tapped)
        if _ASK_SAVE <= page < _NO_NVM and under_the_finger >= _YES:
            self._panel.paint(page, count, chosen, 1 << tab, under_the_finger - count)
        return True

    def _open(self, tab: int) -> None:
        is_own = tab in (_STATS, _HELP) and self._store.chosen(_GAME) == 1
        self._turn(tab - _STATS + _OUT_STATS if is_own else tab)

    def _turn(self, page: int) -> None:
        store = self._store
        if page == _SAVE and not store.can_save:
            page = _NO_NVM
        elif page == _SAVE and store.settings["save"] == "ask":
            page = _ASK_ERASE if store.would_erase() else _ASK_SAVE
        self._page = page
        self._stale = True

    def _pick(self, page: int, index: int) -> None:
        values = CHOICES[page][1]
        is_new = index != self._store.chosen(page)
        if is_new and values[index] == "iddqd":
            self._turn(_ASK_FIRE)  # It can shut the player out of the menu.
        elif is_new and values[index] == "yes" and self._store.would_erase():
            self._turn(_ASK_ERASE)
        else:
            self._choose(page, index)

    def _answer(self, page: int, is_yes: bool) -> None:
        if page in (_ASK_SAVE, _ASK_ERASE):
            self._choose(_SAVE, int(not is_yes))
        elif is_yes and page == _ASK_CLEAR:
            self._store.erase(_COUNTS)
        elif is_yes:
            self._choose(_IDLE, IDLE_STYLES.index("iddqd"))

    def _choose(self, kind: int, index: int) -> None:
        self._store.choose(kind, index)
        self._stale = kind != _GAME  # Painting the menu again would keep that game waiting.
        if _FIELDS[kind]:
            self._frame.header[_FIELDS[kind]] = index
        elif kind == _GAME:
            self.wants = LEAVE
