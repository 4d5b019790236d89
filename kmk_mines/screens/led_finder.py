"""In place of a game: lights one LED at a time, and learns from taps which key each is under."""

from __future__ import annotations

from micropython import const

from kmk_mines.screens import TYPE, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.core.grid import Grid
    from kmk_mines.protocols import Lights

_WHITE = const(0x010101)


class LedFinder(Screen):
    has_controls = False

    def __init__(self, grid: Grid, loan: Lights, own_slots: bytes) -> None:
        self._grid = grid
        self._loan = loan
        self._own_slots = list(own_slots)
        self._found: dict[int, int] = {}  # The LED of each slot.
        self._led = 0

    def resume(self, now: int, was_hidden: bool) -> None:
        self._found = {}
        print("Mines: tap the lit key, or hold any key if no key is lit. To stop, tap a key again")
        self._light(0)

    def pause(self, now: int) -> None:
        self._loan.give_back()

    def hold(self, slot: int) -> bool:
        self._light(self._led + 1)
        return True

    def tap(self, slot: int, now: int) -> None:
        if slot in self._found:
            self._finish()
        elif slot in self._own_slots:
            self._found[slot] = self._led
            self._light(self._led + 1)

    def _light(self, led: int) -> None:
        self._led = led
        if led >= self._loan.count or len(self._found) == len(self._own_slots):
            self._finish()
            return
        self._loan.take(until_a_key=False)
        self._loan.set(led, self._loan.limit // 2 * _WHITE)
        self._loan.show()

    def _finish(self) -> None:
        self.wants = TYPE
        grid = self._grid
        found = self._found
        cells = grid.slots
        if grid.gap:  # Only this half's LEDs can be lit from here.
            rows = [cells[at : at + grid.columns] for at in range(0, len(cells), grid.columns)]
            for row in rows + [range(min(grid.controls), max(grid.controls) + 1)]:
                for index, slot in enumerate(row):
                    if slot not in found and row[-1 - index] in found:
                        found[slot] = found[row[-1 - index]]
        missing = len([slot for slot in cells if slot not in found])
        if missing:
            print(f"Mines: {missing} cells have no LED, so the LEDs cannot show the game")
            return
        order = tuple([found.get(slot) for slot in range(max(found) + 1)])
        print(f"Mines: remove MINES_FIND_LEDS, and use Mines(leds={order})")
        if grid.gap:
            print("Mines: that takes the other half for a mirror image. If not, repeat this there")
