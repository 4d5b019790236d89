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
