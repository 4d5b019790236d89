"""Where this half stands: which keys are its own, and how it reaches the other half."""

from __future__ import annotations

import sys

from micropython import const

from kmk_mines.resident.guard import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Keyboard, Split

_WIRED = const(1)  # KMK's SplitType.UART
_KEY_NUMBER_LIMIT = const(128)  # Higher ones could be mistaken for our packets.
_FACE_REGISTERS = const(48)
_FIRST_WITH_A_RING = (9, 2, 4)  # From 9.2.1 the call exists, with another interrupt.


class Place:
    """It has no methods, which would keep this unit in RAM."""

    key_numbers: list[int]  # By slot.
    first_number: int
    timed_keys: int  # Events of the key numbers below this one come with their true time.
    sleeps_with_usb: bool
    split: Split = None
    has_usb = True
    receives = two_way = can_have_a_ring = may_share_its_wire = False
    may_lose_keys = False  # Those that the link brings during a slow pass.


def find_place(keyboard: Keyboard) -> Place:
    if _has_lost_its_split(keyboard):
        raise SetupError(
            "split", "KMK's Split did not start, so the other half is cut off. Check its pins"
        )
    place, scanner = Place(), keyboard.matrix[0]
    place.key_numbers = keyboard.coord_mapping
    place.first_number = scanner.offset
    # KMK makes a new event for a key of a right half, of the link, or of a second scanner.
    place.timed_keys = scanner.key_count if hasattr(scanner, "keypad") and not scanner.offset else 0
    for split in keyboard.modules:
        if hasattr(split, "split_offset"):
            _note_the_split(place, split)
    is_on_bluetooth = type(getattr(keyboard, "_hid_helper", None)).__name__ == "BLEHID"
    place.sleeps_with_usb = place.has_usb and not is_on_bluetooth
    return place


def _has_lost_its_split(keyboard: Keyboard) -> bool:
    """KMK drops a module that fails to boot. Before March 2023 it kept it, half set up."""
    numbers = keyboard.coord_mapping
    if not numbers:  # KMK makes one, unless it has left that to Split.
        return True
    for split in keyboard.modules:
        if hasattr(split, "split_offset"):
            return split.split_offset is None or split.split_type == _WIRED and not split._uart
    scanned = sum([scanner.key_count for scanner in keyboard.matrix])
    return 3 * len({number for number in numbers if number >= scanned}) > len(numbers)


def _note_the_split(place: Place, split: Split) -> None:
    numbers = place.key_numbers
    place.split = split
    place.has_usb = split._is_target
    if split.split_type == _WIRED and max(numbers) < _KEY_NUMBER_LIMIT:
        place.receives = bool(place.has_usb or split.data_pin2)
        left_count = sum([number < split.split_offset for number in numbers])
        fits = max(left_count, len(numbers) - left_count) <= _FACE_REGISTERS
        place.two_way = bool(split.data_pin2) and fits
        place.may_share_its_wire = fits and not split.data_pin2
        place.can_have_a_ring = sys.implementation.version[:3] >= _FIRST_WITH_A_RING
        place.may_lose_keys = hasattr(split._uart, "rx_pio") and not place.can_have_a_ring
