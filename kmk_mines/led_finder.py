"""In place of a game: lights one LED at a time, and learns from taps which key each is under."""

from __future__ import annotations

from micropython import const

from kmk_mines.guard import SetupError
from kmk_mines.wiring import borrow_leds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.half import Half
    from kmk_mines.protocols import Below, Kept

_LONGEST_CHAIN = const(100)
_WHITE = const(0x010101)


class LedFinder:
    busy = False
    board = None

    def __init__(self, half: Half, kept: Kept, below: Below) -> None:
        if not half.parts.get("chain"):
            needs = "MINES_FIND_LEDS needs KMK's RGB extension, or keyboard.rgb_pixel_pin"
            raise SetupError("setting", needs)
        self.wants = ""
        self._half = half
        self._loan = borrow_leds(half, getattr(half.gate.keyboard, "num_pixels", _LONGEST_CHAIN))
        self._length = sum([len(strip) for strip in self._loan.strips])
        self._found: dict[int, int] = {}  # The LED of each slot.
        self._led = 0

    def resume(self, now: int, was_hidden: bool) -> None:
        self._found = {}
        print("Mines: tap the lit key, or hold any key if no key is lit. To stop, tap a key again")
        self._light(0)

    def pause(self, now: int) -> None:
        self._loan.give_back()

    def press(self, slot: int, now: int) -> None:
        """Only the release tells a tap from a hold."""

    def hold(self, slot: int) -> bool:
        self._light(self._led + 1)
        return True

    def tap(self, slot: int, now: int) -> None:
        if slot in self._found:
            self._finish()
        elif slot in list(self._half.place.own_slots):
            self._found[slot] = self._led
            self._light(self._led + 1)

    def take_back(self) -> None:
        """The next start begins afresh."""

    def step(self, now: int) -> bool:
        return False

    def _light(self, led: int) -> None:
        self._led = led
        if led >= self._length or len(self._found) == len(self._half.place.own_slots):
            self._finish()
            return
        self._loan.take(until_a_key=False)
        self._loan.set(led, self._loan.limit // 2 * _WHITE)
        self._loan.show()

    def _finish(self) -> None:
        self.wants = "hide"
        layout = self._half.layout
        place = self._half.place
        found = self._found
        cells = layout.cell_slots()
        if place.split:  # Only this half's LEDs can be lit from here.
            rows = [cells[at : at + layout.columns] for at in range(0, len(cells), layout.columns)]
            for row in rows + [range(min(layout.controls), max(layout.controls) + 1)]:
                for index, slot in enumerate(row):
                    if slot not in found and row[-1 - index] in found:
                        found[slot] = found[row[-1 - index]]
        missing = len([slot for slot in cells if slot not in found])
        if missing:
            print(f"Mines: {missing} cells have no LED, so the LEDs cannot show the game")
            return
        order = tuple([found.get(slot) for slot in range(max(found) + 1)])
        print(f"Mines: remove MINES_FIND_LEDS, and use Mines(leds={order})")
        if place.split:
            print("Mines: that takes the other half for a mirror image. If not, repeat this there")
