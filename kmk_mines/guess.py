"""Guesses the grid of a regular keyboard. For any other, `kmk-mines install` works it out."""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.keys import argument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kmk_mines.boot.place import Place
    from kmk_mines.protocols import Keyboard

    Guess = tuple[Sequence[Sequence[int]], Sequence[int], bool]

_FEWEST_ROWS = const(3)
_MOST_ROWS = const(5)
_NARROWEST = const(8)
_WIDEST = const(16)
_NOTHING = ((), (), False)
# Each hand's home row in QWERTY, Colemak, Workman and Dvorak, from right to left.
_MIRRORED = b"fdsa lkjh tsra oien thsa ioen ueoa snth"


def guess_grid(keyboard: Keyboard, place: Place, used: Sequence[int]) -> Guess:
    """The rows, if any can be found, the controls, and whether they are beyond doubt."""
    letters = bytearray(b" " * len(place.key_numbers))
    for slot in used:
        key = keyboard.keymap[0][slot]
        usage = getattr(argument(key, "tap") or key, "code", None) or 0
        letters[slot] = usage + 93 if 4 <= usage < 30 else 32
    if place.split:
        rows, controls, is_sure = _guess_split(place, used, bytes(letters))
    else:
        rows, controls, is_sure = _guess_one_piece(keyboard, used, bytes(letters))
    while rows and not all([slot in used for row in rows for slot in row]):
        half = len(rows[0]) // 2
        if all([row[0] in used and row[-1] in used for row in rows]):  # Then the inner columns go.
            rows = [list(row[: half - 1]) + list(row[half + 1 :]) for row in rows]
        else:
            rows = [row[1:-1] for row in rows]
        rows = rows if len(rows[0]) >= _NARROWEST else ()
        is_sure = False
    if rows and _looks_wrong(bytes([letters[slot] for row in rows for slot in row]), len(rows[0])):
        return _NOTHING
    return rows, controls, is_sure


def _looks_wrong(letters: bytes, width: int) -> bool:
    q, a, z = map(letters.find, (b"q", b"a", b"z"))
    is_skewed = min(q, a) >= 0 and q // width + 1 == a // width == z // width - 1 and a - q != width
    return is_skewed or any([word in letters for word in _MIRRORED.split()])


def _guess_split(place: Place, used: Sequence[int], letters: bytes) -> Guess:
    rows = _split_rows(place)
    widths = [min(len(left), len(right)) for left, right in rows]
    if len(rows) <= _FEWEST_ROWS:
        return _NOTHING
    width = min(min(widths[:_FEWEST_ROWS]), _WIDEST // 2)
    height = _FEWEST_ROWS
    while height < min(len(rows) - 1, _MOST_ROWS) and widths[height] >= width:
        height += 1
    while height > _FEWEST_ROWS and not _controls(rows[height:], used):
        height -= 1
    controls = _controls(rows[height:], used)
    if 2 * width < _NARROWEST or not controls:
        return _NOTHING
    for left, right in rows[:height]:  # Staggered halves differ, and cut alike they lose letters.
        inner = letters[left[0] + width : right[-1] + 1 - width]
        if len(left) != len(right) and inner.strip():
            return _NOTHING
    cells = [left[:width] + right[-width:] for left, right in rows[:height]]  # Not the inner keys.
    is_even = all([len(left) == len(right) == width for left, right in rows[:height]])
    return cells, controls, is_even and len(rows) == height + 1 and widths[-1] != width


def _controls(rows: list[tuple[list[int], list[int]]], used: Sequence[int]) -> tuple[int, ...]:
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


def _guess_one_piece(keyboard: Keyboard, used: Sequence[int], letters: bytes) -> Guess:
    by_pins, numbers = len(keyboard.col_pins or ()), list(keyboard.coord_mapping)
    is_plain_matrix = numbers == list(range(by_pins * len(keyboard.row_pins or ())))
    q, a, z = map(letters.find, (b"q", b"a", b"z"))
    width = a - q if min(q, z) >= 0 and a - q == z - a else by_pins * is_plain_matrix
    for height in range(_MOST_ROWS, _FEWEST_ROWS - 1, -1) if _NARROWEST <= width <= _WIDEST else ():
        thumbs = [slot for slot in used if slot >= width * height]
        if len(thumbs) >= 4 and len(used) - len(thumbs) == width * height:
            rows = [list(range(at, at + width)) for at in range(0, width * height, width)]
            is_sure = is_plain_matrix and width == by_pins and len(thumbs) <= width
            return rows, thumbs[:2] + thumbs[-2:], is_sure
    return _NOTHING
