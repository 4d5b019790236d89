"""A wired split. Each key event crosses as four bytes: a mark, the key, its state, their sum."""

from __future__ import annotations

import busio
from keypad import Event

from ..transports.pio_uart import PIO_UART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from microcontroller import Pin

    from ..kmk_keyboard import KMKKeyboard

_MARK = 0xB2


class SplitSide:
    LEFT = 1
    RIGHT = 2


class SplitType:
    UART = 1


class Split:
    """The simulator always sets the side, so none is worked out here."""

    def __init__(
        self,
        *,
        split_side: int | None = None,
        split_type: int = SplitType.UART,
        split_target_left: bool = True,
        split_flip: bool = True,
        data_pin: Pin | None = None,
        data_pin2: Pin | None = None,
        uart_flip: bool = True,
        use_pio: bool = False,
    ) -> None:
        self.split_side, self.split_type = split_side, split_type
        self.split_target_left = split_target_left
        self.data_pin, self.data_pin2 = data_pin, data_pin2
        self.split_offset = 0
        self.PIO_UART: Any = PIO_UART
        self._mirrored, self._swaps_pins, self._use_pio = split_flip, uart_flip, use_pio
        self._uart_buffer: list[Event] = []
        self._recent = bytearray(4)

    def during_bootup(self, keyboard: KMKKeyboard) -> None:
        is_left = self.split_side == SplitSide.LEFT
        self._is_target = is_left == self.split_target_left
        self.split_offset = keyboard.matrix[0].key_count
        keyboard.matrix[0].offset = 0 if is_left else self.split_offset
        keyboard.coord_mapping = keyboard.coord_mapping or self._plain_mapping(keyboard)
        tx, rx = self.data_pin2, self.data_pin or keyboard.data_pin
        if self._swaps_pins and not self._is_target:
            tx, rx = rx, tx
        self._uart = (self.PIO_UART if self._use_pio else busio.UART)(tx=tx, rx=rx)

    def before_matrix_scan(self, keyboard: KMKKeyboard) -> None:
        if self._is_target or self.data_pin2:
            self._receive_uart(keyboard)

    def after_matrix_scan(self, keyboard: KMKKeyboard) -> None:
        event = keyboard.matrix_update
        if event and (self.data_pin2 or not self._is_target):
            number, state = event.key_number, int(event.pressed)
            self._uart.write(bytes((_MARK, number, state, (number + state) & 0xFF)))

    def after_hid_send(self, keyboard: KMKKeyboard) -> None:
        """KMK's has this hook too, which others wrap."""

    def _receive_uart(self, keyboard: KMKKeyboard) -> None:
        byte = bytearray(1)
        while self._uart.in_waiting:
            self._uart.readinto(byte)
            mark, number, state, total = self._recent = self._recent[1:] + byte
            if mark == _MARK and total == (number + state) & 0xFF:
                self._uart_buffer.append(Event(number, bool(state)))
        if self._uart_buffer:
            keyboard.secondary_matrix_update = self._uart_buffer.pop(0)

    def _plain_mapping(self, keyboard: KMKKeyboard) -> list[int]:
        width = len(keyboard.col_pins)
        mapping: list[int] = []
        for start in range(0, self.split_offset, width):
            left = range(start, start + width)
            right = [number + self.split_offset for number in left]
            mapping += [*left, *(reversed(right) if self._mirrored else right)]
        return mapping
