"""What can be seen of a keyboard's shape without touching it."""

import ast
import contextlib
import json
import math
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from typing import Any, NamedTuple

from kmk_mines.resident.keys import argument, split_modifiers
from kmk_mines.shared.keymap import parts_of
from kmk_mines_desktop.drive import keymap
from kmk_mines_desktop.show.key_names import base_layer, legend, names_of_keys
from kmk_mines_desktop.show.usages import legend_of
from kmk_mines_desktop.sim.simulator import Simulator

_KEYBOARD_KEYS = ("Key", "KeyboardKey", "ModifiedKey")
_PADDING_COUNT = 4
_MAY_BE_LARGE = (
    *("Space", "Enter", "Backspace", "Tab", "CapsLock", "Shift", "RShift"),
    *("Pad0", "Pad+", "PadEnter"),
)


class Switch(NamedTuple):
    symbol: str  # What a US keycap would say, such as Q, ; or Shift.
    is_right: bool = False
    wires: tuple[int, int] | None = None  # Its row and column in its half's matrix.
    name: str = ""  # KMK's.
    scanner: int = 0  # Which of its half's.

    @property
    def has_a_name(self) -> bool:
        """A macro has none."""
        return not self.name.startswith("slot:")


class Position(NamedTuple):
    x: float
    y: float
    is_plain: bool  # Of the usual size, and not turned.


@dataclass
class Sketch:
    slot_count: int
    switches: dict[int, Switch]  # By slot. Any other may have no switch.
    right_slots: frozenset[int] = frozenset()  # Of a split.
    wiring: list[tuple[int, int] | None] = field(default_factory=list)  # By slot.
    drawn: list[list[int]] = field(default_factory=list)  # Row lengths, from pog.json.
    written: list[list[int]] = field(default_factory=list)  # Line lengths, from the source.
    positions: dict[int, Position] = field(default_factory=dict)  # By slot, from pog.json.

    @property
    def doubled(self) -> set[int]:
        """A large key may be listed at both places that it covers, though one has no switch."""
        large = {slot: key for slot, key in self.switches.items() if key.symbol in _MAY_BE_LARGE}
        return {
            slot
            for (slot, one), (other_slot, other) in permutations(large.items(), 2)
            if (one.name, one.is_right) == (other.name, other.is_right)
            and (abs(slot - other_slot) == 1 or _is_above_or_below(one, other))
        }


def _is_above_or_below(one: Switch, other: Switch) -> bool:
    if not (one.wires and other.wires):
        return False
    return one.wires[1] == other.wires[1] and abs(one.wires[0] - other.wires[0]) == 1


def sketch_keyboard(simulator: Simulator, files: dict[str, bytes], spelt: list[str]) -> Sketch:
    keyboard, split = simulator.usb.keyboard, simulator.usb.split
    numbers, names = list(keyboard.coord_mapping), names_of_keys(simulator)
    offset = split.split_offset if split else max(numbers) + 1
    right = frozenset(slot for slot, number in enumerate(numbers) if number >= offset)
    scanned = [
        (index, scanner, _wires(scanner, number))
        for index, scanner in enumerate(keyboard.matrix)
        for number in range(scanner.key_count)
    ]
    wiring = [scanned[n % offset][2] if n % offset < len(scanned) else None for n in numbers]
    switches = {}
    for slot, key in enumerate(base_layer(simulator)):
        local, is_first = numbers[slot] % offset, numbers.index(numbers[slot]) == slot
        if local < len(scanned) and is_first and key not in (None, names.NO, names.TRNS):
            index, scanner, wires = scanned[local]
            if "Encoder" not in type(scanner).__name__:
                name = legend(simulator, slot, spelt)
                switches[slot] = Switch(_symbol(key), slot in right, wires, name, index)
    switches, count = _without_padding(switches), len(numbers)
    lines = _drawn(files, count), _written(files, count)
    return Sketch(count, switches, right, wiring, *lines, _positions(files, count))


def _without_padding(switches: dict[int, Switch]) -> dict[int, Switch]:
    """Some owners fill the gaps of a matrix with a key that they never use."""
    counts = Counter(switch.name for switch in switches.values())
    return {
        slot: switch
        for slot, switch in switches.items()
        if not _PADDING_COUNT <= counts[switch.name] <= len(switches) // 3
        or switch.symbol in _MAY_BE_LARGE
        or re.fullmatch("[A-Z]?", switch.symbol)
    }


def _wires(scanner: Any, number: int) -> tuple[int, int] | None:
    width = getattr(getattr(scanner, "keypad", None), "width", getattr(scanner, "len_cols", 0))
    return divmod(number, width) if width else None


def _symbol(key: Any) -> str:
    for part in parts_of(argument(key, "tap") or key):
        usage = split_modifiers(part)[1]
        if type(part).__name__ == "ModifierKey":
            return legend_of(max(part.code, 0), 0)
        if usage > 0 and type(part).__name__ in _KEYBOARD_KEYS:
            return legend_of(0, usage)
    return ""


def _drawn(files: dict[str, bytes], count: int) -> list[list[int]]:
    """A row ends where the next key lies to the left."""
    lengths = []
    with contextlib.suppress(ValueError, TypeError, KeyError, AttributeError):
        pog = json.loads(files["pog.json"])
        lengths.append([sum(number != "spc" for number in row) for row in pog.get("coordMap", ())])
        across = [float(key["x"]) for key in pog["keys"]]
        ends = [at for at, pair in enumerate(pairwise(across), 1) if pair[1] <= pair[0]]
        lengths.insert(0, [end - start for start, end in pairwise([0, *ends, len(across)])])
    return [rows for rows in lengths if sum(rows) == count]


def _positions(files: dict[str, bytes], count: int) -> dict[int, Position]:
    with contextlib.suppress(ValueError, TypeError, KeyError, AttributeError):
        keys = json.loads(files["pog.json"])["keys"]
        slots = [key.get("coordMapIndex", at) for at, key in enumerate(keys)]
        is_indexed = all("coordMapIndex" in key for key in keys)
        if len(set(slots) & set(range(count))) == len(slots) and (is_indexed or len(keys) == count):
            return {
                slot: Position(
                    float(key["x"]),
                    float(key["y"]),
                    (key.get("w", 1), key.get("h", 1), key.get("r", 0)) == (1, 1, 0),
                )
                for slot, key in zip(slots, keys, strict=True)
                if math.isfinite(float(key["x"]) + float(key["y"]))
            }
    return {}


def _written(files: dict[str, bytes], count: int) -> list[list[int]]:
    """The lines of every list that may be a layer or the mapping."""
    found = []
    for name, source in files.items():
        with contextlib.suppress(keymap.Unsure):
            for node in ast.walk(keymap.parse(source)) if name.endswith(".py") else ():
                if isinstance(node, ast.List | ast.Tuple) and count // 2 < len(node.elts) <= count:
                    lengths = list(Counter(item.lineno for item in node.elts).values())
                    found += [lengths] * (len(lengths) > 2 and lengths not in found)
    return sorted(found, key=sum, reverse=True)
