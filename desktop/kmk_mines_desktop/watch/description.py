"""What a keyboard tells of itself when `watch` attaches."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kmk_mines.stage.grid import Grid
from kmk_mines_desktop.monitor.words import Words
from kmk_mines_desktop.show.usages import legend_of
from kmk_mines_desktop.sim.grid_rows import in_rows
from kmk_mines_desktop.sim.probe import CONTROLS

_MOST_SLOTS = 255
_SPARE_KEYS = 2


class Key(NamedTuple):
    legend: str
    is_right: bool


class Start(NamedTuple):
    idle_seconds: int
    hold_ms: int
    flag_ms: int
    ways: list[str]


@dataclass
class Description:
    """Each `take` raises ValueError for a line that makes no sense, and then changes nothing."""

    slot_count: int
    leads: bool  # Otherwise the cable is in the half that only follows.
    is_two_way: bool
    keys: list[Key] = field(default_factory=list)  # By slot.
    grid: Grid | None = None
    start: Start | None = None
    start_keys: tuple[int, ...] = ()
    why_off: tuple[str, str] | None = None  # The module's own note: a kind, and its words.
    shortage: str = ""  # Of RAM, which has ended the latest start. The next may try again.

    @classmethod
    def begin(cls, rest: str) -> "Description":
        _, count, leads, is_two_way = map(int, rest.split())
        if not 0 < count <= _MOST_SLOTS:
            raise ValueError(count)
        return cls(count, bool(leads), bool(is_two_way))

    @property
    def is_whole(self) -> bool:
        return len(self.keys) == self.slot_count and bool(self.why_off or self.grid and self.start)

    def take(self, kind: str, rest: str) -> None:
        match kind, rest.split():
            case "key", [slot, side, *what] if int(slot) == len(self.keys) < self.slot_count:
                self.keys.append(Key(_legend(what), side == "1"))
            case "grid", [columns, gap, slots]:
                self.grid = self._grid(int(columns), int(gap), bytes.fromhex(slots))
            case "start", [idle, hold, flag, *ways]:
                times = (min(abs(int(time)), 86_400) for time in (idle, hold, flag))
                self.start = Start._make([*times, "".join(ways).split(",")])
            case "pair", [first, last] if {int(first), int(last)} <= {*range(len(self.keys))}:
                self.start_keys = int(first), int(last)
            case "off", ["memory", *words] if self.grid:
                self.shortage = " ".join(words)
            case "off", [cause, *words]:
                self.why_off = cause, " ".join(words)

    def name_of(self, slot: int, words: Words | None = None) -> str:
        """Its legend, and on a split its side, since two keys may have one legend."""
        legend, is_right = self.keys[slot]
        side = f" ({(words or Words())('right' if is_right else 'left')})"
        return (legend or f"slot {slot}") + side * any(key.is_right for key in self.keys)

    def _grid(self, columns: int, gap: int, slots: bytes) -> Grid:
        size = len(slots) - len(CONTROLS) - _SPARE_KEYS
        fits = 8 <= columns <= 16 and size % columns == 0 and 3 <= size // columns <= 5
        if not (fits and 0 <= gap < columns and max(slots) < self.slot_count):
            raise ValueError(slots)
        if len(set(slots[:-_SPARE_KEYS])) < len(slots) - _SPARE_KEYS:
            raise ValueError(slots)
        rows = in_rows(slots[:size], columns)
        return Grid(rows, slots[size:-_SPARE_KEYS], slots[-_SPARE_KEYS:], gap)


def _legend(words: list[str]) -> str:
    match words:
        case ["types", modifiers, usage]:
            return legend_of(int(modifiers), int(usage))
        case ["layer", layer]:
            return f"Layer {layer}"
        case ["named", name]:
            return name.removeprefix("AUDIO_").removeprefix("MEDIA_").replace("_", " ")
    return ""
