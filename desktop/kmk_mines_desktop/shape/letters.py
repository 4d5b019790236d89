"""Lines up rows by their letters. Each hand's five columns are found by themselves."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kmk_mines_desktop.shape.rectangle import HAND, RIGHT_HAND, Chart, Places
from kmk_mines_desktop.shape.rows import Proposal, Rows
from kmk_mines_desktop.shape.sketch import Sketch

LAYOUTS = {
    "QWERTY": ("QWERTYUIOP", "ASDFGHJKL;", "ZXCVBNM,./"),
    "QWERTZ": ("QWERTZUIOP", "ASDFGHJKL;", "YXCVBNM,./"),
    "AZERTY": ("AZERTYUIOP", "QSDFGHJKLM", "WXCVBN,;./"),
    "Canary": ("WLYPBZFOU'", "CRSTGMNEIA", "QJVDKXH/,."),
    "Graphite": ("BLDWZ'FOUJ", "NRTSGYHAEI", "QXMCVKP.-/"),
    "Colemak": ("QWFPGJLUY;", "ARSTDHNEIO", "ZXCVBKM,./"),
    "Colemak-DH": ("QWFPBJLUY;", "ARSTGMNEIO", "ZXCDVKH,./"),
    "Colemak-DH with the angle mod": ("QWFPBJLUY;", "ARSTGMNEIO", "XCDVZKH,./"),
    "Dvorak": ("',.PYFGCRL", "AOEUIDHTNS", ";QJKXBMWVZ"),
    "Workman": ("QDRWBJFUP;", "ASHTGYNEOI", "ZXMCVKL,./"),
}
_DIGITS = "1234567890"
_LETTERS = set("".join(LAYOUTS["QWERTY"])) - set(";,./")
_ON_EITHER_HALF = ("6", "B")  # Of a staggered split.
_COLUMNS = (*range(HAND), *range(RIGHT_HAND, RIGHT_HAND + HAND))
_FEWEST_LETTERS = 22  # Of 26 in their places, which allows for an owner's own swaps.
WIDE_KEYS = ("Tab", "CapsLock", "Shift", "RShift", "Enter", "Backspace", "\\")


class _Fit(NamedTuple):
    starts: tuple[int, int]  # The index in the row of each hand's first column.
    hits: int


def chart_by_rows(sketch: Sketch, proposals: Iterable[Proposal]) -> Chart | None:
    best, most = None, _FEWEST_LETTERS - 1
    for proposal in proposals:
        packed = [[slot for slot in row if slot in sketch.switches] for row in proposal.rows]
        # Padding stands for a missing key on a grid, and for nothing among staggered rows.
        for rows in (proposal.rows, packed):
            symbols = [_symbols(sketch, row) for row in rows]
            for top in range(len(rows) - 2):
                for layout in LAYOUTS.values():
                    fits = _fit_all(symbols[top : top + 3], layout)
                    hits = sum(fit.hits for fit in fits)
                    is_even = len({fit.starts for fit in fits}) == 1
                    may_be_uneven = proposal.has_known_ends and (
                        rows is packed or sketch.right_slots
                    )
                    if hits > most and (is_even or may_be_uneven):
                        chart = _chart(sketch, rows, top, fits, proposal.has_known_ends)
                        best, most = (chart, hits) if chart else (best, most)
        if most == 26:
            break
    return best


def _symbol(sketch: Sketch, slot: int) -> str:
    return sketch.switches[slot].symbol if slot in sketch.switches else ""


def _symbols(sketch: Sketch, row: list[int]) -> tuple[str, ...]:
    return tuple(_symbol(sketch, slot) for slot in row)


def _fit_all(rows: list[tuple[str, ...]], layout: tuple[str, ...]) -> list[_Fit]:
    fits = []
    for row, wanted in zip(rows, layout, strict=True):
        if not (fit := _fit(row, wanted)):
            return []
        fits.append(fit)
    return fits


@lru_cache(4096)  # Most proposals share rows.
def _fit(row: tuple[str, ...], wanted: str) -> _Fit | None:
    starts, hits = [], 0
    for hand in (list(wanted[:HAND]), list(wanted[HAND:])):
        found = [
            (at - hand.index(symbol), symbol) for at, symbol in enumerate(row) if symbol in hand
        ]
        votes = [*Counter(start for start, _ in found).most_common(2), (0, 0), (0, 0)]
        if votes[0][1] < 2 or votes[0][1] == votes[1][1]:
            return None
        starts.append(votes[0][0])
        hits += sum(start == votes[0][0] and symbol.isalnum() for start, symbol in found)
    return _Fit((starts[0], starts[1]), hits) if starts[1] >= starts[0] + HAND else None


def _chart(sketch: Sketch, rows: Rows, top: int, fits: list[_Fit], has_ends: bool) -> Chart | None:
    starts = {top + index: fit.starts for index, fit in enumerate(fits)}
    is_staggered = _is_staggered(sketch, rows[top : top + 3], fits)
    if is_staggered and has_ends and any(s not in sketch.switches for row in rows for s in row):
        return None
    for y in reversed(range(top)):
        digits = _fit(_symbols(sketch, rows[y]), _DIGITS)
        if digits and digits.hits >= 8 and (has_ends or digits.starts == fits[0].starts):
            starts[y] = digits.starts
        elif (
            has_ends
            and not is_staggered
            and _pattern(sketch, rows[y]) == _pattern(sketch, rows[y + 1])
        ):
            starts[y] = starts[y + 1]
        else:
            break
    places = {}
    for y, (left, right) in starts.items():
        row = _place_row(sketch, rows[y], left, right, is_staggered)
        is_centred = left == len(rows[y]) - right - HAND
        for x, slot in row.items():
            if has_ends or is_centred or 0 <= x < RIGHT_HAND + HAND:
                places[x, y] = slot
    places = _without_thumbs(sketch, places, rows[top + 3 :])
    chart = Chart(places, rows[top + 3 :], is_staggered=is_staggered)
    return chart if _keeps_to_its_sides(sketch, places) else None


def _is_staggered(sketch: Sketch, rows: Rows, fits: list[_Fit]) -> bool:
    outer = [row[fit.starts[1] + HAND :] for row, fit in zip(rows, fits, strict=True)]
    if {"[", "]"} <= set(_symbols(sketch, rows[0][fits[0].starts[1] :])):
        return True
    if sketch.right_slots:
        return len({*map(len, outer)}) > 1 and max(map(len, outer)) > 1
    return len({*map(len, rows)}) > 1


def _without_thumbs(sketch: Sketch, places: Places, below: Rows) -> Places:
    """Thumb keys are often wired, and then listed, as more columns or on their own scanner."""
    has_a_thumb_row = any(slot in sketch.switches for row in below for slot in row)
    scanners = {key.scanner for key in sketch.switches.values() if key.symbol in _LETTERS}
    return {
        (x, y): slot
        for (x, y), slot in places.items()
        if x in _COLUMNS or has_a_thumb_row and sketch.switches[slot].scanner in scanners
    }


def _pattern(sketch: Sketch, row: list[int]) -> list[tuple[bool, bool]]:
    return [(slot in sketch.switches, slot in sketch.right_slots) for slot in row]


def _place_row(
    sketch: Sketch, row: list[int], left: int, right: int, is_staggered: bool
) -> dict[int, int]:
    places = {at - left: row[at] for at in range(left + HAND)}
    places |= {RIGHT_HAND + at - right: row[at] for at in range(right, len(row))}
    between = row[left + HAND : right]
    for index, slot in enumerate(between):
        if not sketch.right_slots:  # These line up only with a row that has as many.
            places[HAND + len(between) ** 2 + index] = slot
        elif slot in sketch.right_slots:
            places[RIGHT_HAND - len(between) + index] = slot
        else:
            places[HAND + index] = slot
    places = {x: slot for x, slot in places.items() if slot in sketch.switches}
    # Whatever lies beyond a wide key is no longer in line with the other rows.
    wide = [x for x, slot in places.items() if is_staggered and _symbol(sketch, slot) in WIDE_KEYS]
    first = max((x for x in wide if x < 0), default=min(places))
    last = min((x for x in wide if x >= RIGHT_HAND), default=max(places))
    return {x: slot for x, slot in places.items() if first <= x <= last}


def _keeps_to_its_sides(sketch: Sketch, places: Places) -> bool:
    """Otherwise the keymap does not match its own mapping, and its letters mean nothing."""
    hands = [(x >= RIGHT_HAND, slot) for (x, _), slot in places.items() if x in _COLUMNS]
    return not sketch.right_slots or all(
        hand == (slot in sketch.right_slots) or _symbol(sketch, slot) in _ON_EITHER_HALF
        for hand, slot in hands
    )


def chart_by_letters_alone(sketch: Sketch) -> Chart | None:
    """Where no cut gives rows: the order of the letters or their wiring may still name a layout."""
    slots = {switch.symbol: slot for slot, switch in reversed(sketch.switches.items())}
    charts = []
    for layout in LAYOUTS.values():
        spots = {
            (x, y): slots[symbol]
            for y, row in enumerate((_DIGITS, *layout))
            for x, symbol in zip(_COLUMNS, row, strict=True)
            if symbol in slots
        }
        charts += [_by_order(sketch, spots), *(_by_wiring(sketch, spots, axis) for axis in (0, 1))]
    share, places = max(charts, key=lambda chart: chart[0])
    if share < 0.8 or not _keeps_to_its_sides(sketch, places):
        return None
    return Chart(places, [])


def _by_order(sketch: Sketch, spots: Places) -> tuple[float, Places]:
    """The share of letters that follow their left neighbour in the keymap, and the places."""
    follows = {
        (x, y): slot == spots[x - 1, y] + 1 for (x, y), slot in spots.items() if (x - 1, y) in spots
    }
    letters = [spot for spot, slot in spots.items() if _symbol(sketch, slot).isalpha()]
    pairs = [follows[spot] for spot in letters if spot in follows]
    has_digits = sum(follows.get((x, 0), False) for x in _COLUMNS) >= 6
    share = sum(pairs) / len(pairs) if len(letters) == 26 else 0
    return share, {
        spot: slot
        for spot, slot in spots.items()
        if spot in letters or (has_digits if spot[1] == 0 else follows.get(spot))
    }


def _by_wiring(sketch: Sketch, spots: Places, axis: int) -> tuple[float, Places]:
    """For a matrix whose rows and columns are those of the keys, in any order."""
    lines = {
        slot: [(switch.is_right, switch.scanner, switch.wires[at]) for at in (axis, 1 - axis)]
        for slot, switch in sketch.switches.items()
        if switch.wires
    }
    known = {spot: lines[slot] for spot, slot in spots.items() if slot in lines}
    letters = [spot for spot in known if _symbol(sketch, spots[spot]).isalpha()]
    rows = {known[x, y][0]: y for x, y in known if y == 0 or (x, y) in letters}
    columns = {known[x, y][1]: x for x, y in letters}
    places = {(columns[c], rows[r]): s for s, (r, c) in lines.items() if r in rows and c in columns}
    digits = [spot for spot in spots if spot[1] == 0]
    if len(digits) < 10 or any(places.get(spot) != spots[spot] for spot in digits):
        places = {spot: slot for spot, slot in places.items() if spot[1]}
    is_exact = len(letters) == 26 and all(places.get(spot) == spots[spot] for spot in letters)
    return float(is_exact), places
