"""What has been taught so far. Each step gives a new Progress, so that any can be taken back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from kmk_mines_desktop.shape.rectangle import (
    CONTROL_COUNT,
    FEWEST_ROWS,
    MOST_ROWS,
    NARROWEST,
    WIDEST,
    Shape,
)
from kmk_mines_desktop.watch.description import Description


class Refused(Exception):
    """The message gives the reason. `instead` is where the lesson then stands, if elsewhere."""

    def __init__(self, reason: str, instead: "Progress | None" = None) -> None:
        super().__init__(reason)
        self.instead = instead


@dataclass(frozen=True)
class Progress:
    step: str = "rows"  # Then "controls", "leds", "far leds" and "done".
    rows: tuple[tuple[int, ...], ...] = ()
    row: tuple[int, ...] = ()  # The one under way.
    controls: tuple[int, ...] = ()
    leds: Mapping[int, int] = field(default_factory=dict)  # By slot.
    led: int = 0  # The one that is lit.

    @property
    def cells(self) -> list[int]:
        return [slot for row in self.rows for slot in row]

    @property
    def shape(self) -> Shape:
        return Shape([list(row) for row in self.rows], list(self.controls))


class Teacher:
    def __init__(self, keyboard: Description, led_count: int) -> None:
        self._keyboard = keyboard
        self._led_count = led_count

    def press(self, now: Progress, slot: int) -> Progress:
        if now.step == "rows":
            return self.end_the_row(now) if now.row[-1:] == (slot,) else self._add_a_cell(now, slot)
        if now.step == "controls":
            return self._add_a_control(now, slot)
        return self._add_an_led(now, slot)

    def end_the_row(self, now: Progress) -> Progress:
        count, again = len(now.row), replace(now, row=())
        if now.rows and count != len(now.rows[0]):
            reason = f"That row has {count} keys, and the first has {len(now.rows[0])}."
            raise Refused(f"{reason} Every row needs as many: run along it again.", again)
        if not NARROWEST <= count <= WIDEST:
            reason = f"That row has {count} keys, and a row needs {NARROWEST} to {WIDEST}."
            raise Refused(f"{reason} Run along it again.", again)
        longer = replace(again, rows=(*now.rows, now.row))
        return self.end_the_rows(longer) if len(longer.rows) == MOST_ROWS else longer

    def end_the_rows(self, now: Progress) -> Progress:
        now = self.end_the_row(now) if now.row else now
        if len(now.rows) < FEWEST_ROWS:
            raise Refused(f"The game needs at least {FEWEST_ROWS} rows.", now)
        return replace(now, step="controls")

    def next_led(self, now: Progress) -> Progress:
        keys = [*now.cells, *now.controls]
        near = {self._keyboard.keys[slot].is_right for slot in now.leds}
        lacking = [slot for slot in keys if slot not in now.leds]
        if now.step == "leds":
            here = [slot for slot in lacking if self._keyboard.keys[slot].is_right in near]
            if now.led + 1 < self._led_count and (here or not near):
                return replace(now, led=now.led + 1)
            if any(slot not in here for slot in lacking) and near:
                far = replace(now, step="far leds", led=0)
                return far if self._keyboard.is_two_way else self.mirror(now)
        elif lacking and now.led + 1 < self._led_count:
            return replace(now, led=now.led + 1)
        return self._end_the_leds(now)

    def mirror(self, now: Progress) -> Progress:
        """Take the other half's chain for a mirror image of this one's."""
        leds = dict(now.leds)
        for row in (*now.rows, now.controls):
            for slot, twin in zip(row, reversed(row), strict=True):
                is_across = self._keyboard.keys[slot].is_right != self._keyboard.keys[twin].is_right
                if is_across and twin in now.leds:
                    leds.setdefault(slot, now.leds[twin])
        return self._end_the_leds(replace(now, leds=leds))

    def skip_the_leds(self, now: Progress) -> Progress:
        return replace(now, step="done", leds={})

    def _end_the_leds(self, now: Progress) -> Progress:
        if dark := [slot for slot in now.cells if slot not in now.leds]:
            reason = f"{len(dark)} cells have no LED, such as {self._keyboard.name_of(dark[0])}"
            raise Refused(f"{reason}, so the LEDs cannot show the game.", self.skip_the_leds(now))
        return replace(now, step="done")

    def _add_a_cell(self, now: Progress, slot: int) -> Progress:
        name, again = self._keyboard.name_of(slot), replace(now, row=())
        for number, row in enumerate((*now.rows, now.row), 1):
            if slot in row:
                raise Refused(
                    f"{name} is in row {number} already. Run along this row again.", again
                )
        return replace(now, row=(*now.row, slot))

    def _add_a_control(self, now: Progress, slot: int) -> Progress:
        if slot in now.cells or slot in now.controls:
            role = "a cell" if slot in now.cells else "a control"
            raise Refused(f"{self._keyboard.name_of(slot)} is {role} already. Tap another key.")
        now = replace(now, controls=(*now.controls, slot))
        is_last = len(now.controls) == CONTROL_COUNT
        return replace(now, step="leds" if self._led_count else "done") if is_last else now

    def _add_an_led(self, now: Progress, slot: int) -> Progress:
        keys, name = self._keyboard.keys, self._keyboard.name_of(slot)
        if slot in now.leds:
            raise Refused(f"{name} has its LED already. Tap the key that is lit now.")
        if now.leds and (keys[slot].is_right == keys[next(iter(now.leds))].is_right) != (
            now.step == "leds"
        ):
            raise Refused(f"{name} is not on the half that is lit.")
        return self.next_led(replace(now, leds={**now.leds, slot: now.led}))
