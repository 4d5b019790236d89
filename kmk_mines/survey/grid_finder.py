"""Makes the grid from a Layout, or else from a guess."""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.guard import SetupError
from kmk_mines.resident.layout import Layout
from kmk_mines.resident.units import load
from kmk_mines.shared.dead_keys import dead_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from kmk_mines.boot.place import Place
    from kmk_mines.protocols import Keyboard, Note
    from kmk_mines.survey.survey import Findings

_RUN_INSTALL = "Run `kmk-mines install`, which works it out on your computer"
_FEWEST_KEYS = const(8 * 3 + 4)


def find_grid(
    found: Findings, keyboard: Keyboard, place: Place, layout: Any, notes: list[Note]
) -> None:
    slots = range(len(place.key_numbers))
    if layout is None:
        used = _used_slots(keyboard, slots, dead_keys())
        rows, controls, is_sure = load("guess").guess_grid(keyboard, place, used)
        if not rows and len(used) < _FEWEST_KEYS:
            raise SetupError("grid", "this keyboard is too small: 8 x 3 and four keys are needed")
        if not rows:
            raise SetupError("grid", "it finds no grid here. " + _RUN_INSTALL)
        if not is_sure:
            notes.append(("guess", "the grid is a guess. " + _RUN_INSTALL))
    elif not isinstance(layout, Layout):
        raise SetupError("layout", "the layout must be a Layout, from kmk_mines")
    else:
        rows, controls = _rows_of(layout), layout.controls
        found.blind = layout.blind
    problem = _problem_with(rows, controls, len(slots))
    if problem:
        advice = "Mend it, or run `kmk-mines install`"
        raise SetupError("layout", f"the layout does not fit: {problem}. {advice}")
    found.rows = [bytes(list(row)) for row in rows]
    found.controls = bytes(list(controls))
    between: Sequence[int] = slots[
        max([max(row) for row in rows] + [controls[1]]) + 1 : controls[2]
    ]
    if not (
        layout and layout.columns
    ):  # Such a one is in reading order, and vouches for every key.
        between = _used_slots(keyboard, between, dead_keys())
    found.spare = bytes(_spare_keys(controls, between))
    found.gap = min([_gap(row, place) for row in rows])


def _used_slots(keyboard: Keyboard, slots: Sequence[int], dead: list[Any]) -> list[int]:
    """Any other may have no switch: it does nothing, or repeats a key number."""
    numbers, base = list(keyboard.coord_mapping), list(keyboard.keymap[0])
    return [
        slot
        for slot in slots
        if slot < len(base) and base[slot] not in dead and numbers.index(numbers[slot]) == slot
    ]


def _rows_of(layout: Layout) -> Sequence[Sequence[int]]:
    if not isinstance(layout.rows, int):
        return layout.rows
    columns, count = layout.columns, min(layout.columns * layout.rows, 255)
    cells = [slot for slot in range(count + len(layout.skip)) if slot not in layout.skip]
    return [cells[at : at + columns] for at in range(0, count, columns or 1)]


def _problem_with(rows: Sequence[Sequence[int]], controls: Sequence[int], slot_count: int) -> str:
    if not (3 <= len(rows) <= 5 and 8 <= len(rows[0]) <= 16):
        return "the grid must be from 8 x 3 to 16 x 5"
    if len({len(row) for row in rows}) > 1:
        return "its rows must be of one length"
    cells = [slot for row in rows for slot in row]
    if len(set(cells)) != len(cells):
        return "a slot is in its rows twice"
    used = cells + list(controls)
    if len(controls) != 4 or len(set(used)) != len(used):
        return "controls must be four different slots that are not cells"
    if min(used) < 0 or max(used) >= slot_count:
        return f"the keymap has only slots 0 to {slot_count - 1}"
    return ""


def _spare_keys(controls: Sequence[int], between: Sequence[int]) -> tuple[int, int]:
    """For a note and for Menu: the keys beside the counter and the level, or else those."""
    _, counter, level, _ = controls
    spare = [slot for slot in between if slot not in controls]
    note = counter + 1 if counter + 1 in spare else counter
    return note, level - 1 if level - 1 in spare and level - 1 != note else level


def _gap(row: Sequence[int], place: Place) -> int:
    if not place.split:
        return 0
    left = len([slot for slot in row if place.key_numbers[slot] < place.split.split_offset])
    return left if 0 < left < len(row) else len(row) // 2
