"""Without a snapshot, Mined Out shows its title. That leaves one of only the chosen stars."""

from __future__ import annotations

from random import randrange

from kmk_mines.screens.mined_out.painter import Painter
from kmk_mines.screens.mined_out.run import Run
from kmk_mines.screens.mined_out.title import Title

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.play.store import Store
    from kmk_mines.protocols import Record, Snapshot
    from kmk_mines.shared.screen import Screen
    from kmk_mines.stage.frame import Frame
    from kmk_mines.stage.grid import Grid


def open_screen(
    grid: Grid, frame: Frame, record: Record, snapshot: Snapshot, store: Store
) -> Screen:
    if not snapshot:
        return Title(grid, frame, record)
    return Run(grid, Painter(grid, frame, record), record, randrange, snapshot)
