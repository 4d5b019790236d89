"""Which key is which cell or control. Keys are named by slot: their place in the keymap."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Layout:
    """docs/keyboards.md explains the arguments. None is checked here, outside the crash guard."""

    revision = ""  # In layouts/: the one PCB that the LED order is known to fit.
    blind: Sequence[int] = ()  # There too: slots with no display, among keys that have them.

    def __init__(
        self,
        columns: int = 0,
        rows: int | Sequence[Sequence[int]] = 0,
        controls: Sequence[int] = (),
        skip: tuple[int, ...] = (),
        leds: Sequence[int | None] = (),
        start: Sequence[int] = (),
    ) -> None:
        self.columns = columns
        self.rows = rows
        self.controls = controls
        self.skip = skip
        self.leds = leds
        self.start = start
