"""Where this half stands: which keys are its own, and how it reaches the other half."""

from __future__ import annotations

from kmk_mines.guard import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Keyboard, Split

_WIRED = 1  # KMK's SplitType.UART
_KEY_NUMBER_LIMIT = 128  # Higher ones could be mistaken for our packets.
_FACE_REGISTERS = 48


class Place:
    def __init__(self, keyboard: Keyboard) -> None:
        numbers = keyboard.coord_mapping
        if not numbers:
            raise SetupError("the keyboard has no coord_mapping")
        self.key_numbers: list[int] = numbers  # By slot.
        self.first_number: int = keyboard.matrix[0].offset
        self.split: Split = None
        self.has_usb = True
        self.own_slots = bytes(range(len(numbers)))
        self.far_slots = b""
        self.receives = self.two_way = False
        for module in keyboard.modules:
            if hasattr(module, "split_offset"):
                self._join(module)

    def _join(self, split: Split) -> None:
        self.split = split
        self.has_usb = split._is_target
        numbers, slots = self.key_numbers, self.own_slots
        left = bytes([slot for slot in slots if numbers[slot] < split.split_offset])
        right = bytes([slot for slot in slots if numbers[slot] >= split.split_offset])
        self.own_slots, self.far_slots = (right, left) if self.first_number else (left, right)
        if split.split_type == _WIRED and split._uart and max(numbers) < _KEY_NUMBER_LIMIT:
            self.receives = bool(self.has_usb or split.data_pin2)
            self.two_way = bool(split.data_pin2) and max(len(left), len(right)) <= _FACE_REGISTERS
