"""Finds out what keyboard this is, once KMK has booted."""

from __future__ import annotations

from kmk_mines.guard import SetupError
from kmk_mines.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Keyboard, Split

_WIRED = 1  # KMK's SplitType.UART
_KEY_NUMBER_LIMIT = 128  # Higher ones could be mistaken for our packets.
_FACE_REGISTERS = 48
_NO_PART = 255


class Place:
    """Where this half stands: which keys are its own, and how it reaches the other half."""

    def __init__(self, keyboard: Keyboard) -> None:
        if not keyboard.coord_mapping:
            raise SetupError("the keyboard has no coord_mapping")
        self.key_numbers: list[int] = keyboard.coord_mapping  # By slot.
        self.first_number: int = keyboard.matrix[0].offset
        self.split = split = _find_split(keyboard)
        self.has_usb: bool = split._is_target if split else True
        own: list[int] = []
        far: list[int] = []
        for slot, number in enumerate(self.key_numbers):
            is_own = not split or (number >= split.split_offset) == (self.first_number > 0)
            (own if is_own else far).append(slot)
        self.own_slots = bytes(own)
        self.far_slots = bytes(far)
        wired = bool(split and split.split_type == _WIRED and split._uart)
        wired = wired and max(self.key_numbers) < _KEY_NUMBER_LIMIT
        self.receives = wired and bool(self.has_usb or split.data_pin2)
        self.two_way = wired and bool(split.data_pin2)
        self.two_way &= max(len(own), len(far)) <= _FACE_REGISTERS

    def match(self, parts: bytes) -> tuple[bytes, bytes]:
        """Given a part for each of this half's key numbers, list the slots and their parts."""
        slots, matched = [], []
        for slot in self.own_slots:
            number = self.key_numbers[slot] - self.first_number
            if number < len(parts) and parts[number] != _NO_PART:
                slots.append(slot)
                matched.append(parts[number])
        return bytes(slots), bytes(matched)


def _find_split(keyboard: Keyboard) -> Split:
    for module in keyboard.modules:
        if hasattr(module, "split_offset"):
            return module
    return None


def find_layout(keyboard: Keyboard, given: object) -> Layout:
    layout = given or getattr(keyboard, "mines_layout", None)
    if not isinstance(layout, Layout):
        raise SetupError(
            "it needs this keyboard's layout, such as "
            "Mines(layout=Layout(12, 3, controls=(36, 37, 40, 41)))"
        )
    problem = layout.problem(len(keyboard.coord_mapping))
    if problem:
        raise SetupError("the layout does not fit: " + problem)
    return layout


def find_keycaps(keyboard: Keyboard, given: Any) -> Any:
    """The board builds its driver only when asked, so that a failure falls inside the guard."""
    if given is None and hasattr(keyboard, "mines_keycaps"):
        return keyboard.mines_keycaps()
    return given
