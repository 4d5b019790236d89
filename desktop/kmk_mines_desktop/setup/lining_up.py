"""Finds the rectangle in taught rows, by their letters as `install` does, or by taught columns."""

from collections.abc import Iterator, Sequence

from kmk_mines_desktop.setup.progress import Row
from kmk_mines_desktop.shape.letters import WIDE_KEYS, chart_by_rows
from kmk_mines_desktop.shape.rectangle import HAND, RIGHT_HAND, Chart, Places
from kmk_mines_desktop.shape.rows import Proposal
from kmk_mines_desktop.shape.sketch import Sketch, Switch
from kmk_mines_desktop.watch.description import Description

_OUTER_KEYS = 3  # Enter or Backspace further inside a row is no wider than its neighbours.

Block = list[list[int]]  # The rows of one half, or of a keyboard in one piece.


def blocks_of(keyboard: Description, rows: Sequence[Row]) -> list[Block]:
    halves = [
        [[slot for slot in row if keyboard.keys[slot].is_right == is_right] for row in rows]
        for is_right in (False, True)
    ]
    return halves if all(map(all, halves)) else [[list(row) for row in rows]]


def uneven_blocks(keyboard: Description, rows: Sequence[Row]) -> list[Block]:
    """Those that need a column to line them up."""
    return [block for block in blocks_of(keyboard, rows) if not _is_even(block)]


def without_asking(keyboard: Description, rows: Sequence[Row]) -> Chart | None:
    """Even rows are taken as they were taught, whatever their letters."""
    if _is_even(rows):
        return Chart(_places([list(row) for row in rows], ()), [])
    switches = {slot: Switch(key.legend, key.is_right) for slot, key in enumerate(keyboard.keys)}
    right = frozenset(slot for slot, key in enumerate(keyboard.keys) if key.is_right)
    below = [slot for slot in switches if not any(slot in row for row in rows)]
    proposal = Proposal([*map(list, rows), below], has_known_ends=True)
    chart = chart_by_rows(Sketch(keyboard.slot_count, switches, right), [proposal])
    return chart and Chart({at: s for at, s in chart.places.items() if s not in below}, [])


def by_columns(keyboard: Description, rows: Sequence[Row], columns: Sequence[Row]) -> Chart:
    taught = iter(columns)
    *left, last = [
        _places(block, () if _is_even(block) else next(taught))
        for block in blocks_of(keyboard, rows)
    ]
    if not left:
        beyond = {slot for row in rows for slot in _beyond_a_wide_key(keyboard, row)}
        return Chart({at: slot for at, slot in last.items() if slot not in beyond}, [])
    # The halves touch at the innermost column that each has in every row.
    left_end = min(max(x for x, y in left[0] if y == row) for row in range(len(rows)))
    right_end = max(min(x for x, y in last if y == row) for row in range(len(rows)))
    places = {(x - left_end + HAND - 1, y): slot for (x, y), slot in left[0].items()}
    places |= {(x - right_end + RIGHT_HAND, y): slot for (x, y), slot in last.items()}
    return Chart(places, [])


def _beyond_a_wide_key(keyboard: Description, row: Row) -> Iterator[int]:
    """They are no longer in line with the other rows."""
    for outward in (row[-_OUTER_KEYS:], row[:_OUTER_KEYS][::-1]):
        wide = [at for at, slot in enumerate(outward) if keyboard.keys[slot].legend in WIDE_KEYS]
        yield from outward[wide[0] + 1 :] if wide else ()


def _is_even(rows: Sequence[Sequence[int]]) -> bool:
    return len({*map(len, rows)}) == 1


def _places(block: Block, column: Row) -> Places:
    return {
        (x - (row.index(column[y]) if column else 0), y): slot
        for y, row in enumerate(block)
        for x, slot in enumerate(row)
    }
