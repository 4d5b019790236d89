"""Makes the grid from the keymap's Layout, or else from a guess. Unloaded afterwards."""

from __future__ import annotations

from kmk_mines.core import SetupError
from kmk_mines.core.grid import Grid
from kmk_mines.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from kmk_mines.adapter.place import Place
    from kmk_mines.protocols import Keyboard, Loading, Note

_EXAMPLE = "Mines(layout=Layout(12, 3, controls=(36, 37, 40, 41)))"
_IMPORT = "with `from kmk_mines import Layout`"


def find_grid(keyboard: Keyboard, place: Place, layout: Any, notes: list[Note]) -> Loading[Grid]:
    used: Sequence[int] = range(len(place.key_numbers))
    if layout is None:
        from kmk_mines.adapter import guess

        yield guess
        used = guess.used_slots(keyboard)
        layout, is_sure = guess.guess_layout(keyboard, place, used)
        if layout is None:
            advice = f"Name one in your line for Mines, as in {_EXAMPLE}, {_IMPORT}"
            raise SetupError("grid", "it finds no grid of 8 x 3 or more here. " + advice)
        if not is_sure:
            skip = f", skip={layout.skip}" if layout.skip else ""
            call = f"Layout({layout.columns}, {layout.rows}, controls={layout.controls}{skip})"
            advice = f"change Mines() to Mines(layout={call}), {_IMPORT}"
            notes.append(("guess", "the grid is a guess. To settle it, " + advice))
        yield None
    problem = _problem_with(layout, len(place.key_numbers))
    if problem:
        raise SetupError("layout", "the layout does not fit: " + problem)
    cells, columns = _cell_slots(layout), layout.columns
    rows = [cells[at : at + columns] for at in range(0, len(cells), columns)]
    spare = _spare_keys(layout.controls, cells[-1], used)
    return Grid(rows, layout.controls, spare, _gap(rows[0], place))


def _cell_slots(layout: Layout) -> list[int]:
    count = layout.columns * layout.rows
    return [slot for slot in range(count + len(layout.skip)) if slot not in layout.skip][:count]


def _problem_with(layout: Any, slot_count: int) -> str | None:
    if not isinstance(layout, Layout):
        return "it must be a Layout, as in " + _EXAMPLE
    if not (8 <= layout.columns <= 16 and 3 <= layout.rows <= 5):
        return "the grid must be from 8 x 3 to 16 x 5"
    used = _cell_slots(layout) + list(layout.controls)
    if len(layout.controls) != 4 or len(set(used)) != len(used):
        return "controls must be four different slots that are not cells"
    if min(used) < 0 or max(used) >= slot_count:
        return f"the keymap has only slots 0 to {slot_count - 1}"
    return None


def _spare_keys(controls: Sequence[int], last_cell: int, used: Sequence[int]) -> tuple[int, int]:
    """For a note and for Menu: the keys beside the counter and the level, or else those."""
    _, counter, level, _ = controls
    spare = [
        slot for slot in used if max(counter, last_cell) < slot < level and slot not in controls
    ]
    note = counter + 1 if counter + 1 in spare else counter
    return note, level - 1 if level - 1 in spare and level - 1 != note else level


def _gap(row: list[int], place: Place) -> int:
    if not place.split:
        return 0
    left = len([slot for slot in row if place.key_numbers[slot] < place.split.split_offset])
    return left if 0 < left < len(row) else len(row) // 2
