from __future__ import annotations

import keypad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from microcontroller import Pin


class DiodeOrientation:
    COL2ROW = COLUMNS = 0
    ROW2COL = ROWS = 1


class Matrix:
    def __init__(self, rows: Sequence[Pin], columns: Sequence[Pin], diodes: int) -> None:
        self.keypad = keypad.KeyMatrix(rows, columns, diodes == DiodeOrientation.COL2ROW)
        self.key_count = self.keypad.key_count
        self.offset = 0

    def scan(self) -> keypad.Event | None:
        event = self.keypad.events.get()
        if not (event and self.offset):
            return event
        return keypad.Event(event.key_number + self.offset, event.pressed)  # Its time is lost.
