"""Key presses that visit the menu and Mined Out on an emulated keyboard, which is showing Mines."""

import re

from tests.desk import F18, HYPER

SWITCH_MS = 500  # For one screen's code to replace another's.


def has_typed_only_starts(keyboard):
    """Since the last call. Any fault in a tour opens the gate, and the rest of it then types."""
    reports = keyboard.typed()
    return [F18, *HYPER] in reports and all(keys in (HYPER, [F18, *HYPER]) for keys in reports)


def assert_it_typed_only_starts(keyboard):
    assert has_typed_only_starts(keyboard), keyboard.usb.console[-900:]


class Tour:
    def __init__(self, keyboard, switch_ms=SWITCH_MS):
        self.keyboard, self.switch_ms = keyboard, switch_ms
        cells = [tuple(map(int, name.split(","))) for name in keyboard.keys if "," in name]
        self.columns, self.rows = (max(axis) + 1 for axis in zip(*cells, strict=True))

    def go_round(self, turn=0, look=lambda screen: None):
        """From Mines through every screen, and back. `look` is called on the heavy ones."""
        self.open_menu()
        self.every_tab(turn)
        look("menu")
        self.choose_game(1)
        self.title()
        self.run(1 + turn % 3)
        look("mined_out")
        self.keyboard.hold("new", 60, then=self.switch_ms)
        self.open_menu()
        self.choose_game(0)
        self.keyboard.hold("new", 60, then=self.switch_ms)
        look("game")
        self.keyboard.hold("3,1", 100, then=500)
        self.keyboard.hold("counter", 450, then=self.switch_ms)
        self.expect(in_a_game=True)

    def tab(self, index):
        self.keyboard.hold(f"{self.columns // 2 - 4 + index},0", 50, then=200)

    def item(self, index, count, then=200, ms=50):
        hardware = self.keyboard.hardware
        blind = [key.role for key in hardware.keys if not key.socket] if hardware else ()
        free = [x for x in range(self.columns) if f"{x},{self.rows - 1}" not in blind]
        self.keyboard.hold(
            f"{free[(len(free) - count) // 2 + index]},{self.rows - 2}", ms, then=then
        )

    def open_menu(self):
        self.keyboard.hold("level", 600, then=self.switch_ms)
        self.expect(in_a_game=False)

    def expect(self, in_a_game):
        """New is lit only in a game, and Hide on every screen."""
        if not (self.keyboard.hardware and self.keyboard.hardware.led_pin):
            return
        lit = [self.keyboard.led(key) != (0, 0, 0) for key in ("hide", "new")]
        assert lit == [True, in_a_game], re.sub(r"(?m)^\d+ kmk.*\n", "", self.keyboard.usb.console)

    def every_tab(self, turn=None):
        """With a new theme and language, and for each `turn` another idle style too."""
        number = 1 + (turn or 0)
        items = {1: (number % 5, 5), 3: (number % 6, 6)}
        items |= {} if turn is None else {2: (1 + turn % 3, 5)}
        for tab in range(1, 8):
            self.tab(tab)
            if tab in items:
                self.item(*items[tab])

    def choose_game(self, index):
        self.tab(0)
        self.item(index, 2, then=self.switch_ms)
        self.expect(in_a_game=not index)

    def title(self):
        """The help, and a touch of the plunger."""
        self.item(6, 7)
        self.keyboard.hold("level", 50, then=200)
        self.item(5, 7, ms=600)

    def run(self, stars=3):
        """A walk up and down the left half, unless a mine ends it."""
        self.item(1 + stars, 7, then=self.switch_ms)
        self.expect(in_a_game=True)
        for x in range(self.columns // 2):
            for y in range(self.rows) if x else (*range(self.rows), *range(self.rows)[::-1]):
                self.keyboard.hold(f"{x},{y}", 25, then=25)
        self.keyboard.run(600)
