"""Keyboards of known geometry, wired and listed in any way, as KMK users write them."""

import json
from dataclasses import dataclass, replace

from kmk_mines_desktop.shape.letters import LAYOUTS

PUNCTUATION = {";": "SCLN", "'": "QUOT", ",": "COMM", ".": "DOT", "/": "SLSH", "-": "MINS"}
THUMBS = ["LCTL", "LGUI", "LALT", "SPC", "RALT", "RGUI", "APP", "RCTL"]
HEAD = """import board
from kmk.keys import KC
from kmk.kmk_keyboard import KMKKeyboard
from kmk.modules.split import Split
kb = KMKKeyboard()
kb.col_pins = [getattr(board, "C%d" % n) for n in range({columns})]
kb.row_pins = [getattr(board, "R%d" % n) for n in range({rows})]
kb.diode_orientation = 1
"""
TWO_LINES = "from kmk_mines import Mines\nkb.modules.append(Mines())"


@dataclass(frozen=True)
class Key:
    name: str
    x: int  # Keys of one column have the same, and keys that touch differ by 1.
    y: int
    is_right: bool = False


def block(layout="QWERTY", has_digits=False):
    rows = [["N" + digit for digit in "1234567890"]] * has_digits
    return rows + [[PUNCTUATION.get(symbol, symbol) for symbol in row] for row in LAYOUTS[layout]]


def placed(rows, lefts, is_split=False):
    """`lefts` is how many keys each row has before its first letter."""
    return [
        [Key(name, x - left, y, is_split and x - left >= 5) for x, name in enumerate(row)]
        for y, (row, left) in enumerate(zip(rows, lefts, strict=True))
    ]


def staggered(layout="QWERTY", is_iso=False, has_navigation=False):
    digits, top, home, bottom = block(layout, True)
    rows = [
        ["GRV", *digits, "MINS", "EQL", "BSPC", *["HOME"] * has_navigation],
        ["TAB", *top, "LBRC", "RBRC", *["BSLS"] * (not is_iso), *["PGUP"] * has_navigation],
        ["CAPS", *home, "F13", *["F14"] * is_iso, "ENT"],
        ["LSFT", *["F15"] * is_iso, *bottom, "RSFT"],
    ]
    keys = placed(rows, [1, 1, 1, 1 + is_iso])
    keys[3] += [Key("UP", 13, 3)] * has_navigation  # Beyond the wide Shift.
    return [*keys, thumbs(8, 4)]


def cut_in_two(rows, six_is_left):
    """Staggered rows as a split."""
    return [
        [replace(key, is_right=key.x >= 5 + (six_is_left and key.y == 0)) for key in row]
        for row in rows
    ]


def pog_file(keys, is_staggered, chance):
    """With each key's place on the desk, and the keys in any order."""
    drops = [0 if is_staggered else chance.choice((0, 0.25)) for _ in range(40)]
    placed = [
        {
            "x": 3 + key.x + (0, 0.5, 0.75, 1.25, 0.3)[key.y] * is_staggered + 2.5 * key.is_right,
            "y": key.y + drops[key.x],
            "coordMapIndex": slot,
        }
        for slot, key in enumerate(keys)
        if key
    ]
    return json.dumps({"keys": chance.sample(placed, len(placed))})


def duplex(rows):
    """A code.py in which each row takes two of the matrix: the even keys, then the odd ones."""
    width = -(-max(map(len, rows)) // 2)
    keys = [key for row in rows for at in (0, 1) for key in (row[at::2] + [None] * width)[:width]]
    return HEAD.format(columns=width, rows=2 * len(rows)) + _keymap(keys), keys


def thumbs_on_their_own_scanner(rows):
    """A code.py of a split that lists each half by its columns, and then its thumb keys."""
    *rows, thumb_row = rows
    keys = []
    for is_right in (False, True):
        fingers = [key for row in rows for key in row if key.is_right == is_right]
        keys += sorted(fingers, key=lambda key: (abs(key.x - 4.5), key.y))
        keys += [key for key in thumb_row if key.is_right == is_right]
    code = HEAD.format(columns=len(rows), rows=len(rows[0]) // 2)
    code += f"""from kmk.scanners.keypad import KeysScanner, MatrixScanner
thumb_pins = [getattr(board, "T%d" % n) for n in range({len(thumb_row) // 2})]
kb.matrix = [MatrixScanner(kb.row_pins, kb.col_pins), KeysScanner(thumb_pins)]
kb.coord_mapping = list(range({len(keys)}))
kb.modules.append(Split(data_pin=board.RX, data_pin2=board.TX))
"""
    return code + _keymap(keys), keys


def _keymap(keys):
    names = ", ".join(f"KC.{key.name if key else 'NO'}" for key in keys)
    return f"kb.keymap = [[{names}]]\nkb.go()\n"


def columnar(layout="QWERTY", has_digits=False, outer=(1, 1, 1, 1), count=6, is_split=False):
    """`outer` says which rows have a key beside the letters, on both sides."""
    rows = block(layout, has_digits)
    outer = outer[-len(rows) :]
    rows = [
        [f"F{y + 1}"] * n + row + [f"F{y + 5}"] * n
        for y, (row, n) in enumerate(zip(rows, outer, strict=True))
    ]
    return [*placed(rows, outer, is_split), thumbs(count, len(rows), is_split)]


def thumbs(count, y, is_split=False):
    first = 5 - count // 2
    return [Key(THUMBS[n], first + n, y, is_split and first + n >= 5) for n in range(count)]


def source(rows, chance, listing="rows", more=""):
    """A code.py with scrambled wiring, and the key at each slot."""
    is_split = any(key.is_right for row in rows for key in row)
    lines = [list(row) for row in rows]
    if listing == "mirrored":
        lines = [
            [k for k in r if not k.is_right] + [k for k in r if k.is_right][::-1] for r in lines
        ]
    if listing == "padded":
        width = max(map(len, lines)) + 1
        for line in lines:
            while len(line) < width:
                line.insert(chance.choice((0, len(line)) if is_split else (1, -1)), None)
    if listing == "columns":
        spots = {(key.x, key.y): key for row in rows for key in row}
        xs = sorted({x for x, _ in spots})
        lines = [[spots.get((x, y)) for y in range(len(rows))] for x in xs]
    keys = [key for line in lines for key in line]
    if listing == "shuffled":
        chance.shuffle(keys)
    if listing in ("shuffled", "wrapped"):
        size = chance.randrange(7, 16)
        lines = [keys[at : at + size] for at in range(0, len(keys), size)]
    if listing == "one line":
        lines = [keys]
    numbers = [chance.sample(range(96), 96), chance.sample(range(96, 192), 96)]
    if is_split:
        numbers = [chance.sample(range(56), 56), chance.sample(range(56, 112), 56)]
    mapping, is_right = [], False
    for line in lines:
        for index in range(len(line)):
            after = [other for other in line[index:] if other]
            is_right = after[0].is_right if after else is_right
            mapping.append(numbers[is_right].pop())
    padding = chance.choice(("NO", "TRNS", "PDOT")[: 2 + (keys.count(None) > 3)])
    text = "".join(
        "    " + " ".join(f"KC.{key.name if key else padding}," for key in line) + "\n"
        for line in lines
    )
    code = HEAD.format(columns=8 if is_split else 12, rows=7 if is_split else 8)
    code += "kb.modules.append(Split(data_pin=board.RX, data_pin2=board.TX))\n" * is_split
    return f"{code}kb.coord_mapping = {mapping}\nkb.keymap = [[\n{text}]]\n{more}\nkb.go()\n", keys


def lies_right(rows, keys):
    found = [[keys[slot] for slot in row] for row in rows]
    corner = found[0][0]
    return all(
        key and corner and (key.x, key.y) == (corner.x + x, corner.y + y)
        for y, row in enumerate(found)
        for x, key in enumerate(row)
    )


def rows_of(desk):
    grid = desk.grid
    return [grid.slots[at : at + grid.columns] for at in range(0, grid.size, grid.columns)]
