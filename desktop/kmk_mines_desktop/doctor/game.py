"""The game as a keyboard offers it, and how to put that to its owner."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kmk_mines_desktop.drive.advice import RUN_WATCH

ADD_A_KEY = "put KC.MINES on any key of the keymap, below the import of Mines"


class Named(NamedTuple):
    slot: int
    legend: str
    in_a_script: str
    side: str  # Empty on a keyboard in one piece.

    def __str__(self) -> str:
        return f"{self.legend} ({self.side})" if self.side else self.legend


class Start(NamedTuple):
    way: str  # "hyper", "key", "keys", "thumbs", or else "watch".
    keys: list[Named]  # To hold, in order. Empty where no one key does it, as in a combo.
    is_harmless: bool = True  # Whether two keys type nothing, even if pressed at the same moment.


@dataclass
class Game:
    grid: list[list[Named]]
    controls: dict[str, Named]
    ways: list[str]  # To start it, as far as the settings allow.
    gap: int  # How many columns the left half has, or 0.
    could_light_its_keys: bool  # It has LEDs enough, in an unknown order.
    link: str
    outputs: list[str]
    needs_a_terminal: bool
    idle_seconds: int
    hold_ms: int
    barred_by: str  # The setting that keeps a hold from starting it, if any.
    start: Start | None = None  # The one that worked.
    could_go_both_ways: bool = False  # Over its one wire.
    slow_reset_keys: list[str] = field(default_factory=list)
    controls_without_a_key: list[str] = field(default_factory=list)

    def picture(self) -> str:
        widths = [max(len(key.legend) for key in column) for column in zip(*self.grid, strict=True)]
        lines = [f"The grid, {len(widths)} x {len(self.grid)}:"]
        for row in self.grid:
            cells = [key.legend.ljust(width) for key, width in zip(row, widths, strict=True)]
            if self.gap:
                cells.insert(self.gap, " ")
            lines.append(("    " + "  ".join(cells)).rstrip())
        controls = (f"{name.title()} is {key}" for name, key in self.controls.items())
        return "\n".join([*lines, ", ".join(controls) + "."])

    def start_keys(self) -> list[str] | None:
        is_a_pair = self.start and self.start.way == "keys"
        return [key.in_a_script for key in self.start.keys] if self.start and is_a_pair else None

    def how_to_play(self, start: Start) -> str:
        return (
            self._how_to_see_and_start(start) + f"\n{_TEACH_THE_LEDS}" * self.could_light_its_keys
        )

    def _how_to_see_and_start(self, start: Start) -> str:
        if start.way == "watch":
            return (
                f"No key starts a game here. {RUN_WATCH} To start from the keyboard, {ADD_A_KEY}."
            )
        steps = f"{self._how_to_start(start)}. To type again, tap {self.controls['hide']}."
        if not self.needs_a_terminal:
            return f"To play, {steps}"
        lack = "Only one half's LEDs can show the game" if "leds" in self.outputs else _NO_LIGHTS
        lack = "The LEDs cannot show the game yet" if self.could_light_its_keys else lack
        either = "Or, with that or a serial terminal open,"
        return f"{lack}, so it needs a screen. {RUN_WATCH} {either} {steps}"

    def _how_to_start(self, start: Start) -> str:
        *layer_keys, last = list(map(str, start.keys)) or ["its combo"]
        first = "".join(f"hold {key} and " for key in layer_keys)
        if start.way == "key":
            return f"{first}press its KC.MINES key, which is on {last}"
        minutes, seconds = divmod(self.idle_seconds, 60)
        wait = f"{minutes} min" if not seconds else f"{self.idle_seconds} s"
        hold = f"{self.hold_ms / 1000:g} s"
        if start.way == "keys" and not start.is_harmless:
            gesture = f"hold {layer_keys[0]}, and after half a second {last} as well, for {hold}"
        elif start.way in ("keys", "thumbs"):
            gesture = f"hold {layer_keys[0]} and {last} together for {hold}"
        else:
            gesture = f"{first}hold Hyper, which is on {last}, for {hold}"
        if start.way == "keys":
            return gesture
        return f"leave the keyboard alone for {wait}, then {gesture}"


_NO_LIGHTS = "This keyboard has no lights that can show the game"
_TEACH_THE_LEDS = (
    "Next step: run `kmk-mines setup`. The keyboard has LEDs enough to show the game on its keys, "
    "once it has learnt which is under each."
)
