"""Key presses that visit the menu and Mined Out on an emulated keyboard, which is showing Mines."""

SWITCH_MS = 1800  # For one screen's code to replace another's.


class Tour:
    def __init__(self, keyboard):
        self.keyboard = keyboard
        cells = [tuple(map(int, name.split(","))) for name in keyboard.keys if "," in name]
        self.columns, self.rows = (max(axis) + 1 for axis in zip(*cells, strict=True))

    def tab(self, index):
        self.keyboard.hold(f"{self.columns // 2 - 4 + index},0", 50, then=200)

    def item(self, index, count, then=200, ms=50):
        self.keyboard.hold(f"{(self.columns - count) // 2 + index},{self.rows - 2}", ms, then=then)

    def open_menu(self):
        self.keyboard.hold("level", 400, then=SWITCH_MS)

    def every_tab(self):
        """With a change of theme and of language. It ends on Stats."""
        for tab, item in ((1, (2, 5)), (3, (1, 6)), (2, None), (4, None), (6, None), (7, None)):
            self.tab(tab)
            if item:
                self.item(*item)
        self.tab(5)

    def choose_game(self, index):
        self.tab(0)
        self.item(index, 2, then=SWITCH_MS)

    def title(self):
        """The help, and a touch of the plunger."""
        self.item(6, 7)
        self.keyboard.hold("level", 50, then=200)
        self.item(5, 7, ms=600)

    def run(self, stars=3):
        """A walk that ends on a mine or at the right edge."""
        self.item(1 + stars, 7, then=600)
        for x in range(self.columns // 2):
            for y in (*range(self.rows), 0)[:: 1 if x else -1] * (1 if x else 2):
                self.keyboard.hold(f"{x},{y}", 25, then=25)
        self.keyboard.rig.run(1200)
