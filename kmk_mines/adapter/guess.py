"""Works out the grid and the controls from the keymap. It has no rows, so they are inferred."""

from __future__ import annotations

from kmk.keys import KC
from micropython import const

from kmk_mines.adapter.compat.keymap import argument
from kmk_mines.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.place import Place
    from kmk_mines.protocols import Keyboard

_FEWEST_ROWS = const(3)
_MOST_ROWS = const(5)
_NARROWEST = const(8)
_WIDEST = const(16)
_LEFT_EDGE_USAGES = (20, 4, 29)  # Q, A and Z stand above one another in most keymaps.


def guess_layout(keyboard: Keyboard, place: Place, used: list[int]) -> tuple[Layout | None, bool]:
    """The layout, if there is one to be found, and whether it is beyond doubt."""
    return _guess_split(place, used) if place.split else _guess_one_piece(keyboard, used)


def used_slots(keyboard: Keyboard) -> list[int]:
    """Any other may have no switch: it does nothing, or repeats a key number."""
    numbers = list(keyboard.coord_mapping)
    return [
        slot
        for slot, key in enumerate(list(keyboard.keymap[0])[: len(numbers)])
        if key and key is not KC.NO and key is not KC.TRNS and numbers.index(numbers[slot]) == slot
    ]


def _guess_split(place: Place, used: list[int]) -> tuple[Layout | None, bool]:
    rows = _split_rows(place)
    widths = [min(len(left), len(right)) for left, right in rows]
    if len(rows) <= _FEWEST_ROWS:
        return None, False
    width = min(min(widths[:_FEWEST_ROWS]), _WIDEST // 2)
    height = _FEWEST_ROWS
    while height < min(len(rows) - 1, _MOST_ROWS) and widths[height] >= width:
        height += 1
    while height > _FEWEST_ROWS and not _controls(rows[height:], used):
        height -= 1
    controls = _controls(rows[height:], used)
    if 2 * width < _NARROWEST or not controls:
        return None, False
    skip: list[int] = []
    for left, right in rows[:height]:
        skip += left[width:] + right[:-width]  # Extra keys are taken to be the inner ones.
    layout = Layout(2 * width, height, controls, tuple(skip))
    return layout, not skip and len(rows) == height + 1 and widths[-1] != width


def _controls(rows: list[tuple[list[int], list[int]]], used: list[int]) -> tuple[int, ...]:
    """The outer two keys of each half: from the first row that has them, or else from several."""
    lefts = [[slot for slot in left if slot in used] for left, _ in rows]
    rights = [[slot for slot in right if slot in used] for _, right in rows]
    for left, right in list(zip(lefts, rights)) + [(sum(lefts, []), sum(rights, []))]:
        if len(left) >= 2 and len(right) >= 2:
            return tuple(left[:2] + right[-2:])
    return ()


def _split_rows(place: Place) -> list[tuple[list[int], list[int]]]:
    """A row ends where the keymap steps from the right half back to the left."""
    rows: list[tuple[list[int], list[int]]] = []
    for slot, number in enumerate(place.key_numbers):
        is_right = number >= place.split.split_offset
        if not rows or rows[-1][1] and not is_right:
            rows.append(([], []))
        rows[-1][is_right].append(slot)
    return rows


def _guess_one_piece(keyboard: Keyboard, used: list[int]) -> tuple[Layout | None, bool]:
    keys = list(keyboard.keymap[0])[: len(keyboard.coord_mapping)]
    by_pins = len(keyboard.col_pins or ())
    is_plain_matrix = len(keys) == by_pins * len(keyboard.row_pins or ())
    is_plain_matrix = is_plain_matrix and list(keyboard.coord_mapping) == list(range(len(keys)))
    width = _width_by_letters(keys) or (by_pins if is_plain_matrix else 0)
    if not _NARROWEST <= width <= _WIDEST:
        return None, False
    for height in range(_MOST_ROWS, _FEWEST_ROWS - 1, -1):
        thumbs = [slot for slot in used if slot >= width * height]
        if len(thumbs) >= 4 and len(used) - len(thumbs) == width * height:
            layout = Layout(width, height, tuple(thumbs[:2] + thumbs[-2:]))
            return layout, is_plain_matrix and width == by_pins and len(thumbs) <= width
    return None, False


def _width_by_letters(keys: list[object]) -> int:
    usages = [getattr(argument(key, "tap") or key, "code", 0) for key in keys]
    slots = [usages.index(usage) for usage in _LEFT_EDGE_USAGES if usage in usages]
    if len(slots) == 3 and slots[1] - slots[0] == slots[2] - slots[1]:
        return slots[1] - slots[0]
    return 0
