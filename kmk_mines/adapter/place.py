"""Where this half stands: which keys are its own, and how it reaches the other half."""

from __future__ import annotations

from micropython import const

from kmk_mines.guard import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Keyboard, Split

_WIRED = const(1)  # KMK's SplitType.UART
_KEY_NUMBER_LIMIT = const(128)  # Higher ones could be mistaken for our packets.
_FACE_REGISTERS = const(48)


class Place:
    """It has no methods, so that this file can be unloaded."""

    key_numbers: list[int]  # By slot.
    first_number: int
    own_slots: bytes
    far_slots = b""
    split: Split = None
    has_usb = True
    receives = two_way = False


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


def find_place(keyboard: Keyboard) -> Place:
    place = Place()
    numbers = place.key_numbers = keyboard.coord_mapping
    if _has_lost_its_split(keyboard):
        raise SetupError(
            "split", "KMK's Split did not start, so the other half is cut off. Check its pins"
        )
    place.first_number = keyboard.matrix[0].offset
    slots = place.own_slots = bytes(range(len(numbers)))
    for split in keyboard.modules:
        if hasattr(split, "split_offset"):
            place.split = split
            place.has_usb = split._is_target
            left = bytes([slot for slot in slots if numbers[slot] < split.split_offset])
            right = bytes([slot for slot in slots if numbers[slot] >= split.split_offset])
            place.own_slots, place.far_slots = (
                (right, left) if place.first_number else (left, right)
            )
            if split.split_type == _WIRED and max(numbers) < _KEY_NUMBER_LIMIT:
                place.receives = bool(place.has_usb or split.data_pin2)
                fits = max(len(left), len(right)) <= _FACE_REGISTERS
                place.two_way = bool(split.data_pin2) and fits
    return place
