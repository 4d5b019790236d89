"""Pairs each slot of the keymap with a physical key, and places the OLEDs."""

from typing import NamedTuple

from kmk_mines_desktop.sim.blame import BootError
from kmk_mines_desktop.sim.grid_rows import in_rows
from kmk_mines_desktop.sim.half import Half
from kmk_mines_desktop.sim.hardware import Hardware, Key
from kmk_mines_desktop.sim.parts.oled import Oled
from kmk_mines_desktop.sim.probe import read_facts

_DEFAULT_ROW_LENGTH = 12
_GAP = 3  # Room for the OLEDs.


class MountedOled(NamedTuple):
    display: Oled
    x: float
    y: float
    upright: bool


def mounted_oleds(halves: dict[str, Half], keys: list[Key]) -> list[MountedOled]:
    """On an unknown keyboard, one shows once something has talked to it."""
    mounted = []
    for side, half in halves.items():
        mount = half.hardware.oled if half.hardware else None
        if half.oled and mount:
            x, y = mount.left if side == "left" else mount.right
            mounted.append(MountedOled(half.oled, x, y, mount.upright))
        elif half.oled and half.oled.in_use:
            right = max(key.x for key in keys) + 0.5
            x = right / 2 if half.split else right + 1.5
            mounted.append(MountedOled(half.oled, x, 0.7 + 1.4 * len(mounted), False))
    return mounted


def keys_by_slot(halves: dict[str, Half], usb: Half) -> list[Key]:
    numbers = usb.keyboard.coord_mapping
    if not numbers:
        if lost := usb.dropped.get("Split"):
            raise BootError(f"KMK's Split did not start: {lost.cause}", lost.is_gap)
        if numbers is None:  # KMK has left it to Split, and an older one does not say what failed.
            raise BootError("KMK's Split did not start, or made no coord_mapping", False)
        raise BootError("it has no keys but its knobs", True)
    if usb.hardware:
        wired = _wired_keys(usb.hardware, halves)
        if all(number in wired for number in numbers):
            return [wired[number] for number in numbers]
    return _plain_keys(usb)


def made_up_leds(usb: Half, keys: list[Key]) -> dict[int, int]:
    """By slot, where nothing tells which LED is under which key: row by row, from the outer edge.

    A lesson of `setup` can then be tried, since each LED that it lights shows on some key.
    """
    if usb.hardware or any(key.led is not None for key in keys):
        return {}
    leds: dict[int, int] = {}
    for side, inward in (("left", 1), ("right", -1)):
        spots = sorted((key.y, key.x * inward, s) for s, key in enumerate(keys) if key.side == side)
        leds |= {slot: led for led, (_, _, slot) in enumerate(spots)}
    return leds


def _wired_keys(hardware: Hardware, halves: dict[str, Half]) -> dict[int, Key]:
    """Follows each switch from its two pins to the number that KMK gives it."""
    wired = {}
    for key in hardware.keys:
        if half := halves.get(key.side):
            pins = hardware.row_pins[key.row], hardware.column_pins[key.column]
            number = half.chip.matrices[0].number_between(
                *(pins if hardware.diodes == "ROW2COL" else pins[::-1])
            )
            if number is not None:
                wired[number + half.keyboard.matrix[0].offset] = key
    return wired


def _plain_keys(usb: Half) -> list[Key]:
    """The true shape is unknown, so: the cells as a grid, and the other keys in rows below."""
    split, facts = usb.split, read_facts(usb)
    sides = [
        ("right" if number >= split.split_offset else "left") if split else usb.side
        for number in usb.keyboard.coord_mapping
    ]
    columns = facts.grid.columns if facts else _DEFAULT_ROW_LENGTH
    cells = list(facts.grid.slots) if facts else []
    others = [slot for slot in range(len(sides)) if slot not in cells]
    rows = in_rows(cells, columns) + in_rows(others, columns)
    keys = {}
    order = facts.led_order if facts else ()  # Taken on trust.
    for y, row in enumerate(rows):
        for x, slot in enumerate(sorted(row, key=sides.__getitem__)):
            gap = _GAP if split and sides[slot] == "right" else 0
            centre = x + gap + (columns - len(row) + 1) / 2
            led = order[slot] if slot < len(order) else None
            keys[slot] = Key(sides[slot], centre, y + 0.5, led=None if led == -1 else led)
    return [keys[slot] for slot in range(len(sides))]
