"""Where this half stands: which keys are its own, and how it reaches the other half."""

from __future__ import annotations

import sys

from micropython import const

from kmk_mines.core import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.adapter.link import Link
    from kmk_mines.protocols import Keyboard, Settings, Split

_WIRED = const(1)  # KMK's SplitType.UART
_KEY_NUMBER_LIMIT = const(128)  # Higher ones could be mistaken for our packets.
_FACE_REGISTERS = const(48)
_KEYS_RING = const(128)  # The USB half gets only keys, and is short of RAM.
_PICTURES_RING = const(512)
_FIRST_WITH_A_RING = (9, 2, 4)  # From 9.2.1 the call exists, with another interrupt.


class Place:
    """It has no methods, so that this file can be unloaded."""

    key_numbers: list[int]  # By slot.
    first_number: int
    own_slots: bytes
    far_slots = b""
    split: Split = None
    has_usb = True
    receives = two_way = loads_at_boot = can_have_a_ring = False
    may_share_its_wire = False
    has_room = True  # Whether the link keeps the key events that arrive during a slow pass.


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


def _may_light_keys(keyboard: Keyboard, arguments: Settings) -> bool:
    layout = arguments.get("layout") or getattr(keyboard, "mines_layout", None)
    given = arguments.get("keycaps") or arguments.get("leds") or getattr(layout, "leds", None)
    return bool(given or hasattr(keyboard, "mines_keycaps") or hasattr(keyboard, "led_key_pos"))


def find_place(keyboard: Keyboard, arguments: Settings) -> Place:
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
                place.may_share_its_wire = fits and not split.data_pin2
                place.can_have_a_ring = sys.implementation.version[:3] >= _FIRST_WITH_A_RING
                place.has_room = place.can_have_a_ring or not hasattr(split._uart, "rx_pio")
    is_at_risk = place.has_usb and not place.has_room
    place.loads_at_boot = is_at_risk or _may_light_keys(keyboard, arguments)
    return place


def open_link(place: Place, gate: Gate) -> Link:
    from kmk_mines.adapter.link import Link

    split, ring = place.split, None
    if place.has_room and hasattr(split._uart, "rx_pio"):
        from kmk_mines.adapter.ring import Ring

        ring = Ring(split._uart.rx_pio, _KEYS_RING if place.has_usb else _PICTURES_RING)
    link = Link(split, gate.guard, ring)
    if not place.has_room:
        from kmk_mines.adapter.overflow import Overflow

        link.overflow = Overflow(place, gate)
    return link
