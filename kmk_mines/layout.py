"""Which key is which cell or control. Keys are named by slot: their place in the keymap."""

from __future__ import annotations


class Layout:
    """The first `columns * rows` slots that are not in `skip` are the cells, in reading order.

    `controls` gives the slots of hide, counter, level and new. Nothing is checked until
    `problem` is asked, because an exception in a keymap would stop the keyboard.
    """

    def __init__(
        self, columns: int, rows: int, controls: tuple[int, ...], skip: tuple[int, ...] = ()
    ) -> None:
        self.columns = columns
        self.rows = rows
        self.controls = controls
        self.skip = skip

    def cell_slots(self) -> bytes:
        count = self.columns * self.rows
        slots = [slot for slot in range(count + len(self.skip)) if slot not in self.skip]
        return bytes(slots[:count])

    def problem(self, slot_count: int) -> str | None:
        """Why this layout cannot be played on a keymap of `slot_count` keys, if it cannot."""
        if not (8 <= self.columns <= 16 and 3 <= self.rows <= 5):
            return "the grid must be from 8 x 3 to 16 x 5"
        used = list(self.cell_slots()) + list(self.controls)
        if len(self.controls) != 4 or len(set(used)) != len(used):
            return "controls must be four different slots that are not cells"
        if min(used) < 0 or max(used) >= slot_count:
            return f"the keymap has only slots 0 to {slot_count - 1}"
        return None
