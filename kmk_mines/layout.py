"""Which key is which cell or control. Keys are named by slot: their place in the keymap."""

from __future__ import annotations


class Layout:
    """docs/keyboards.md explains the arguments. None is checked here, outside the crash guard."""

    def __init__(
        self,
        columns: int,
        rows: int,
        controls: tuple[int, ...],
        skip: tuple[int, ...] = (),
        leds: tuple[int | None, ...] | bytes = (),
    ) -> None:
        self.columns = columns
        self.rows = rows
        self.controls = controls
        self.skip = skip
        self.leds = leds
        # The survey finds these: the keys for a note and for Menu, or else the counter and level.
        self.spare = (0, 0)

    def cell_slots(self) -> bytes:
        count = self.columns * self.rows
        slots = [slot for slot in range(count + len(self.skip)) if slot not in self.skip]
        return bytes(slots[:count])
