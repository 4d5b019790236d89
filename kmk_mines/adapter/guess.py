"""Works out the grid and the controls from the keymap. It has no rows, so they are inferred."""

from __future__ import annotations

from kmk.keys import KC

from kmk_mines.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.place import Place
    from kmk_mines.protocols import Keyboard

_FEWEST_ROWS, _MOST_ROWS = 3, 5
_NARROWEST, _WIDEST = 8, 16
_LEFT_EDGE_USAGES = (20, 4, 29)  # Q, A and Z stand above one another in most keymaps.


def guess_layout(keyboard: Keyboard, place: Place) -> tuple[Layout | None, bool]:
    """The layout, if there is one to be found, and whether it is beyond doubt."""
    return _guess_split(place) if place.split else _guess_one_piece(keyboard)


def _guess_split(place: Place) -> tuple[Layout | None, bool]:
    rows = _split_rows(place)
    widths = [min(len(left), len(right)) for left, right in rows]
    if len(rows) <= _FEWEST_ROWS:
        return None, False
    width = min(min(widths[:_FEWEST_ROWS]), _WIDEST // 2)
    height = _FEWEST_ROWS
    while height < min(len(rows) - 1, _MOST_ROWS) and widths[height] >= width:
        height += 1
    thumb_rows = [rows[y] for y in range(height, len(rows)) if widths[y] >= 2]
    if 2 * width < _NARROWEST or not thumb_rows:
        return None, False
    skip: list[int] = []
    for left, right in rows[:height]:
        skip += left[width:] + right[:-width]  # Extra keys are taken to be the inner ones.
    left, right = thumb_rows[0]
    layout = Layout(2 * width, height, tuple(left[:2] + right[-2:]), tuple(skip))
    return layout, not skip and len(rows) == height + 1 and widths[-1] != width


def _split_rows(place: Place) -> list[tuple[list[int], list[int]]]:
    """A row ends where the keymap steps from the right half back to the left."""
    rows: list[tuple[list[int], list[int]]] = []
    for slot, number in enumerate(place.key_numbers):
        is_right = number >= place.split.split_offset
        if not rows or rows[-1][1] and not is_right:
            rows.append(([], []))
        rows[-1][is_right].append(slot)
    return rows


def _guess_one_piece(keyboard: Keyboard) -> tuple[Layout | None, bool]:
    keys = list(keyboard.keymap[0])[: len(keyboard.coord_mapping)]
    by_pins = len(keyboard.col_pins or ())
    is_plain_matrix = len(keys) == by_pins * len(keyboard.row_pins or ())
    is_plain_matrix = is_plain_matrix and list(keyboard.coord_mapping) == list(range(len(keys)))
    width = _width_by_letters(keys) or (by_pins if is_plain_matrix else 0)
    if not _NARROWEST <= width <= _WIDEST:
        return None, False
    # A slot that does nothing may have no switch, and a cell without one could never be opened.
    used = [slot for slot, key in enumerate(keys) if key and key is not KC.NO]
    for height in range(_MOST_ROWS, _FEWEST_ROWS - 1, -1):
        thumbs = [slot for slot in used if slot >= width * height]
        if len(thumbs) >= 4 and len(used) - len(thumbs) == width * height:
            layout = Layout(width, height, tuple(thumbs[:2] + thumbs[-2:]))
            return layout, is_plain_matrix and width == by_pins and len(thumbs) <= width
    return None, False


def _width_by_letters(keys: list[object]) -> int:
    usages = [getattr(getattr(key, "tap", key), "code", 0) for key in keys]
    slots = [usages.index(usage) for usage in _LEFT_EDGE_USAGES if usage in usages]
    if len(slots) == 3 and slots[1] - slots[0] == slots[2] - slots[1]:
        return slots[1] - slots[0]
    return 0
