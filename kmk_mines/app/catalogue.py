"""The screens, and how each is loaded. A new game needs only its loader and its entry in GAMES.

Saves and the link know a game by its place there, its pages and its fields, so none of those
ever changes. The screen's own code sees none of them.

A loader takes its largest files first: from sources, compiling one needs three times its size.
"""

from __future__ import annotations

from random import randrange

from kmk_mines.app.loading import late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.core.frame import Frame
    from kmk_mines.core.grid import Grid
    from kmk_mines.protocols import Loading, Record, Snapshot
    from kmk_mines.screens import Screen
    from kmk_mines.screens.mines.moves import Deal, FindHint
    from kmk_mines.store.store import Store

    Load = Callable[[Grid, Frame, Record, Snapshot, Store], Loading[Screen]]


class Entry:
    def __init__(self, name: str, first_page: int, fields: range, load: Load) -> None:
        self.name = name
        self.first_page = first_page
        self.fields = fields  # Of the save.
        self.load = load


def _mines(
    grid: Grid, frame: Frame, record: Record, snapshot: Snapshot, store: Store
) -> Loading[Screen]:
    from kmk_mines.screens import mines  # noqa: F401

    yield None  # A folder takes as long as a file.
    from kmk_mines.screens.mines import painter

    yield painter
    from kmk_mines.screens.mines import board

    yield board
    from kmk_mines.screens.mines import moves

    yield moves
    from kmk_mines.screens.mines import screen

    yield screen
    brush = painter.Painter(grid, frame)
    dealer = late(_dealer, store.settings["deal"] == "fair")
    player = moves.Moves(brush, record, randrange, dealer, late(_hints))
    return screen.MinesScreen(board.Board(grid, 1, snapshot), brush, player)


def _dealer(is_fair: bool) -> Loading[Deal]:
    if not is_fair:
        from kmk_mines.screens.mines import classic

        yield classic
        return classic.deal
    from kmk_mines.screens.mines import logic

    yield logic
    from kmk_mines.screens.mines import draft

    yield draft
    from kmk_mines.screens.mines import writer

    yield writer
    from kmk_mines.screens.mines import dealer

    yield dealer
    return dealer.deal


def _hints() -> Loading[FindHint]:
    from kmk_mines.screens.mines import logic

    yield logic
    from kmk_mines.screens.mines import hints

    yield hints
    return hints.find_hint


def _mined_out(
    grid: Grid, frame: Frame, record: Record, snapshot: Snapshot, store: Store
) -> Loading[Screen]:
    from kmk_mines.screens import mined_out

    yield mined_out
    if not snapshot:
        from kmk_mines.screens import panel

        yield panel
        from kmk_mines.screens.mined_out import title

        yield title
        return title.Title(grid, frame, record)
    from kmk_mines.screens.mined_out import board

    yield board
    from kmk_mines.screens.mined_out import run

    yield run
    from kmk_mines.screens.mined_out import walks

    yield walks
    from kmk_mines.screens.mined_out import dealer

    yield dealer
    from kmk_mines.screens.mined_out import painter

    yield painter
    brush = painter.Painter(grid, frame, record)
    return run.Run(grid, brush, record, dealer.deal, randrange, snapshot)


def _menu(
    grid: Grid, frame: Frame, record: Record, snapshot: Snapshot, store: Store
) -> Loading[Screen]:
    from kmk_mines.screens import panel

    yield panel
    from kmk_mines.screens import menu

    yield menu
    from kmk_mines.store import choices

    yield choices
    return menu.Menu(grid, frame, record, choices.Choices(store, [game.name for game in GAMES]))


# Fields 4 to 8 hold the menu's choices.
GAMES = (
    Entry("mines", 3, range(4), _mines),
    Entry("mined_out", 4, range(9, 15), _mined_out),
)
MENU = Entry("menu", 8, range(15), _menu)  # It shows the stats of those two.
