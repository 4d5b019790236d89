"""The second part of a lesson: which LED is under each key, one half after the other.

A round lights each LED once. While keys are left over, the LEDs that are left over light again.
"""

from dataclasses import replace

from kmk_mines_desktop.setup.lining_up import blocks_of
from kmk_mines_desktop.setup.progress import Progress, Refused
from kmk_mines_desktop.watch.description import Description

_MOST_NAMED = 6
_UNUSED = "so the game will not use the LEDs."


class LedTeacher:
    def __init__(self, keyboard: Description, led_count: int) -> None:
        self._keyboard = keyboard
        self._chain = tuple(range(led_count))

    def begin(self, now: Progress) -> Progress:
        count, sides = len(self._chain), [self._is_right(slot) for slot in now.cells]
        if count >= max(map(sides.count, sides)):
            return replace(now, step="leds", unasked=self._chain)
        remark = f"A chain of {count} LEDs is too short for the cells, {_UNUSED}"
        return replace(now, step="done", remark=remark * bool(count))

    def add(self, now: Progress, slot: int) -> Progress:
        """A key that has an LED already gets this one: its earlier answer was a slip."""
        name = self._keyboard.name_of(slot)
        if now.leds and not self._is_on_the_lit_half(now, slot):
            raise Refused(
                f"{name} is not on the half that is lit. If your last answer was wrong, press Back."
            )
        remark = f"{name} had another LED, and now has this one." * (slot in now.leds)
        return self.go_on(replace(now, leds={**now.leds, slot: now.unasked[0]}, remark=remark))

    def go_on(self, now: Progress) -> Progress:
        now = replace(now, unasked=now.unasked[1:])
        if not now.leds:
            remark = f"No LED was under a key, {_UNUSED} Press Back if one was."
            return now if now.unasked else replace(now, step="done", remark=remark)
        lacking = [s for s in now.game_keys if s not in now.leds]
        here = [slot for slot in lacking if self._is_on_the_lit_half(now, slot)]
        if here and now.unasked:
            return now
        if again := self._to_ask_again(now, here):
            remark = f"No LED yet for {self._names(here)}. Those that are left over light again."
            return replace(now, unasked=again, is_asking_again=True, remark=remark)
        if now.step == "far leds" or lacking == here:
            return self.finish(now)
        if not self._keyboard.is_two_way:
            return self.finish(self._mirrored(now))
        return replace(now, step="far leds", unasked=self._chain, is_asking_again=False)

    def mirror(self, now: Progress) -> Progress:
        mirrored = self._mirrored(now)
        if dark := self._dark_cells(mirrored):
            raise Refused(f"The first half has no mirror image of {self._names(dark)}.")
        return self.finish(mirrored)

    def finish(self, now: Progress) -> Progress:
        """The keyboard uses an order only if every cell is in it."""
        now = replace(now, step="done", unasked=())
        if now.leds and (dark := self._dark_cells(now)):
            remark = f"No LED is known for {self._names(dark)}, {_UNUSED} Back returns to them."
            return replace(now, leds={}, remark=remark)
        return now

    def _to_ask_again(self, now: Progress, lacking: list[int]) -> tuple[int, ...]:
        """Many a thumb key has no LED, so for controls alone it asks only once more."""
        owners = {led: s for s, led in now.leds.items() if self._is_on_the_lit_half(now, s)}
        free = [led for led in self._chain if led not in owners]
        if any(slot in now.cells for slot in lacking):
            return (*free, *(led for led, slot in owners.items() if slot not in now.game_keys))
        return tuple(free) if lacking and not now.is_asking_again else ()

    def _mirrored(self, now: Progress) -> Progress:
        leds, pairs = dict(now.leds), list(zip(now.controls, reversed(now.controls), strict=True))
        blocks = blocks_of(self._keyboard, now.rows)
        for left, right in zip(blocks[0], blocks[-1], strict=True):
            inside_out = list(zip(reversed(left), right, strict=False))
            pairs += [*inside_out, *(pair[::-1] for pair in inside_out)]
        for slot, twin in pairs:
            if self._is_right(slot) != self._is_right(twin) and twin in now.leds:
                leds.setdefault(slot, now.leds[twin])
        return replace(now, leds=leds)

    def _is_on_the_lit_half(self, now: Progress, slot: int) -> bool:
        """The first answer shows which half has the cable."""
        is_near = self._is_right(slot) == self._is_right(next(iter(now.leds)))
        return is_near == (now.step == "leds")

    def _is_right(self, slot: int) -> bool:
        return self._keyboard.keys[slot].is_right

    def _dark_cells(self, now: Progress) -> list[int]:
        return [slot for slot in now.cells if slot not in now.leds]

    def _names(self, slots: list[int]) -> str:
        more = len(slots) - _MOST_NAMED
        names = ", ".join(map(self._keyboard.name_of, slots[:_MOST_NAMED]))
        return f"{names} and {more} more" if more > 0 else names
