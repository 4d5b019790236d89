"""Pairs each slot of the keymap with a physical key."""

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.half import Half
from kmk_mines_desktop.sim.hardware import Hardware, Key
from kmk_mines_desktop.sim.probe import find_layout

_DEFAULT_ROW_LENGTH = 12
_GAP = 1


def keys_by_slot(halves: dict[str, Half], usb: Half) -> list[Key]:
    numbers = usb.keyboard.coord_mapping
    if not numbers:
        raise UserError("the keymap does not boot: the keyboard has no keys")
    if usb.hardware:
        wired = _wired_keys(usb.hardware, halves)
        if all(number in wired for number in numbers):
            return [wired[number] for number in numbers]
    return _plain_keys(usb)


def _wired_keys(hardware: Hardware, halves: dict[str, Half]) -> dict[int, Key]:
    """Follows each switch from its two pins to the number that KMK gives it."""
    wired = {}
    for key in hardware.keys:
        if half := halves.get(key.side):
            pins = hardware.row_pins[key.row], hardware.column_pins[key.column]
            number = half.chip.matrices[0].number_between(*pins)
            if number is not None:
                wired[number + half.keyboard.matrix[0].offset] = key
    return wired


def _plain_keys(usb: Half) -> list[Key]:
    """The true shape is unknown, so: the cells as a grid, and the other keys in rows below."""
    split, layout = usb.split, find_layout(usb)
    sides = [
        ("right" if number >= split.split_offset else "left") if split else usb.side
        for number in usb.keyboard.coord_mapping
    ]
    columns = layout.columns if layout else _DEFAULT_ROW_LENGTH
    cells = list(layout.cell_slots()) if layout else []
    others = [slot for slot in range(len(sides)) if slot not in cells]
    rows = [
        slots[start : start + columns]
        for slots in (cells, others)
        for start in range(0, len(slots), columns)
    ]
    keys = {}
    for y, row in enumerate(rows):
        for x, slot in enumerate(row):
            gap = _GAP if split and sides[slot] == "right" else 0
            keys[slot] = Key(sides[slot], x + gap + (columns - len(row) + 1) / 2, y + 0.5)
    return [keys[slot] for slot in range(len(sides))]
