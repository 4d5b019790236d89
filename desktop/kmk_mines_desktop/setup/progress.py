"""What has been taught so far. Each step gives a new Progress, so that any can be taken back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kmk_mines_desktop.shape.rectangle import Shape

Row = tuple[int, ...]


class Refused(Exception):
    """An answer that changes nothing. The message gives the reason."""


@dataclass(frozen=True)
class Progress:
    step: str = "rows"  # Then "column", "controls", "leds", "far leds" and "done".
    remark: str = ""  # On the answer that led here.
    rows: tuple[Row, ...] = ()  # As the finger ran along them, of any lengths.
    row: Row = ()  # The one under way.
    columns: tuple[Row, ...] = ()  # That line uneven rows up. The last may be under way.
    grid: tuple[Row, ...] = ()  # The rectangle within the rows.
    controls: Row = ()
    leds: Mapping[int, int] = field(default_factory=dict)  # By slot.
    unasked: tuple[int, ...] = ()  # The LEDs left in this round. The first is lit.
    is_asking_again: bool = False

    @property
    def cells(self) -> list[int]:
        return [slot for row in self.grid for slot in row]

    @property
    def game_keys(self) -> list[int]:
        return [*self.cells, *self.controls]

    @property
    def shape(self) -> Shape:
        return Shape([list(row) for row in self.grid], list(self.controls))
