"""The menu as a screen: eight tabs along the top, and the open tab's items below them."""

from __future__ import annotations

from micropython import const

from kmk_mines.choices import CHOICES, choose
from kmk_mines.frame import IDLE_STYLE, LANGUAGE, LAYERS, NUMBERS, THEME
from kmk_mines.panel import Panel
from kmk_mines.save import find_nvm, is_foreign

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.half import Half
    from kmk_mines.protocols import Below, Kept

MENU = const(8)  # The mode of its first page.

# The pages. First the tabs: the five CHOICES, Stats, Help and Credits.
_GAME = const(0)
_IDLE = const(2)
_SAVE = const(4)
_STATS = const(5)
_ASK_SAVE = const(8)
_ASK_ERASE = const(9)
_ASK_CLEAR = const(10)
_ASK_FIRE = const(11)
_NO_NVM = const(12)
ITEMS = [len(names) for _, names in CHOICES[:_SAVE]] + [2, 5, 6, 5, 4, 4, 4, 4, 1]
_TAB = (_SAVE, _SAVE, _STATS, _IDLE, _SAVE)  # That each later page belongs to.
_FIELDS = (0, THEME, IDLE_STYLE, LANGUAGE, 0)  # Where the header carries each choice.
_NUMBERS = (LAYERS, LAYERS + 3, NUMBERS + 2, NUMBERS + 4)  # Wins, losses, level and time.
_LIMIT = const(9999)
# After the question and a gap, so that no double tap lands on Yes.
_YES = const(2)
_NO = const(3)


class Menu:
    busy = True
    board = None

    def __init__(self, half: Half, kept: Kept, below: Below) -> None:
        self.wants = ""
        self._half = half
        self._panel = Panel(half.layout, half.frame)
        self._layers = half.frame.header[LAYERS:NUMBERS]
        self._page = _GAME
        at = half.settings["save_offset"]
        self._nvm = find_nvm(at)
        self._foreign = bool(self._nvm) and is_foreign(self._nvm, at)
        self._first = self._stale = True

    def resume(self, now: int, was_hidden: bool) -> None:
        settings = self._half.settings
        if settings["save"] == "ask":
            settings["save"] = "no"  # Until the answer, and so that it is asked only once.
            self._page = _ASK_ERASE if self._foreign else _ASK_SAVE if self._nvm else _NO_NVM
        self._turn(self._page)

    def pause(self, now: int) -> None:
        self._half.frame.header[LAYERS:NUMBERS] = self._layers

    def press(self, slot: int, now: int) -> None:
        if self._page < _ASK_SAVE:  # A question stays in the caption.
            self._panel.point(self._panel.item_at(slot))

    def hold(self, slot: int) -> bool:
        return self._panel.item_at(slot) >= 0

    def tap(self, slot: int, now: int) -> None:
        layout, page = self._half.layout, self._page
        index = self._panel.item_at(slot)
        if slot == layout.controls[0]:
            self.wants = "hide"
        elif slot in (layout.controls[2], layout.spare[1]):
            self.wants = self._half.settings["game"]
        elif self._panel.banner_at(slot) >= 0:
            self._first = False
            self._turn(self._panel.banner_at(slot))
        elif index >= 0 and page <= _SAVE:
            self._pick(page, index)
        elif index == len(_NUMBERS) and page == _STATS:
            self._turn(_ASK_CLEAR)
        elif index in (_YES, _NO) and page >= _ASK_SAVE:
            if index == _YES:
                self._confirm(page)
            self._turn(_GAME if self._first else _TAB[page - _ASK_SAVE])

    def take_back(self) -> None:
        """A hold only reads."""

    def step(self, now: int) -> bool:
        if not self._stale:
            return False
        self._stale = False
        half, page = self._half, self._page
        chosen = self._panel.focus = 0
        if page <= _SAVE:
            name, names = CHOICES[page]
            self._panel.focus = names.index(half.settings[name])
            chosen = 1 << self._panel.focus
        elif page == _STATS:
            for index, at in enumerate(_NUMBERS):
                value = min(half.fields[index], _LIMIT)
                half.frame.set_number(at, _LIMIT - value if at == _NUMBERS[-1] else value)
                chosen |= (at > NUMBERS and not value) << index  # Which shows a dash.
        tab = page if page < _ASK_SAVE else _TAB[page - _ASK_SAVE]
        self._panel.paint(MENU + page, ITEMS[page], chosen, 1 << tab)
        return True

    def _turn(self, page: int) -> None:
        self._page = _NO_NVM if page == _SAVE and not self._nvm else page
        self._stale = True

    def _pick(self, page: int, index: int) -> None:
        name, names = CHOICES[page]
        is_new = names[index] != self._half.settings[name]
        if is_new and names[index] == "iddqd":
            self._turn(_ASK_FIRE)  # It can shut the player out of the menu.
        elif is_new and names[index] == "yes" and self._foreign:
            self._turn(_ASK_ERASE)
        else:
            self._choose(page, index)

    def _confirm(self, page: int) -> None:
        if page == _ASK_CLEAR:
            for index in range(len(_NUMBERS)):
                self._half.fields[index] = 0
        elif page == _ASK_FIRE:
            self._choose(_IDLE, CHOICES[_IDLE][1].index("iddqd"))
        else:
            self._choose(_SAVE, 0)

    def _choose(self, kind: int, index: int) -> None:
        half = self._half
        choose(half, kind, index)
        self._stale = True
        if _FIELDS[kind]:
            half.frame.header[_FIELDS[kind]] = index
        elif kind == _GAME:
            self.wants = half.settings["game"]
        elif half.settings["save"] == "yes" and half.written is None:
            half.written = half.fields[:0]
            self._foreign = False
