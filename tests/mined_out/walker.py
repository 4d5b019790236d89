"""An independent judge of a field, and a player. It shares no code with the game.

A field is rows of text: `*` a mine, `@` the start, `G` the gate, and `k`, `s` and `$` the items.
"""

ITEMS = "ks$"


class Walker:
    """Knows what a player can know: where things lie, and the numbers of the cells walked on."""

    def __init__(self, rows):
        self.cells = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        ends = 0, len(rows[0]) - 1
        self.gate, self.key = self.find("G")[0], self.find("k")[0]
        self.safe = {cell for cell, mark in self.cells.items() if cell[0] in ends or mark in ITEMS}
        self.mines = set()
        self.numbers = {}
        self.deductions = 0  # Safe cells that no zero could have given.

    def find(self, marks):
        return [cell for cell, mark in self.cells.items() if mark in marks]

    def beside(self, cell):
        x, y = cell
        return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & self.cells.keys()

    def steps(self, zeros_only=False):
        """The cells that can be walked on next, by one number at a time."""
        for cell, number in self.numbers.items():
            if not number:
                self.safe |= self.beside(cell)
        while not (steps := self._frontier()) and not zeros_only and self._deduce():
            pass
        return steps

    def touches(self, cell):
        return bool(self.beside(cell) & self.numbers.keys())

    def _frontier(self):
        return sorted(c for c in self.safe - self.numbers.keys() - {self.gate} if self.touches(c))

    def _deduce(self):
        for cell, number in self.numbers.items():
            unknown = self.beside(cell) - self.safe - self.mines
            lacking = number - len(self.beside(cell) & self.mines)
            if unknown and lacking in (0, len(unknown)):
                (self.mines if lacking else self.safe).update(unknown)
                self.deductions += not lacking
                return True
        return False


def walk(rows, zeros_only=False, until_done=False):
    """The walker, when it can go no further, or with `until_done` when it can leave."""
    walker = Walker(rows)
    mines = set(walker.find("*"))
    steps = walker.find("@")
    while steps:
        assert not mines & set(steps), "logic led onto a mine:\n" + "\n".join(rows)
        walker.numbers |= {cell: len(walker.beside(cell) & mines) for cell in steps}
        if until_done and walker.key in walker.numbers and walker.touches(walker.gate):
            break
        steps = walker.steps(zeros_only)
    return walker


def faults(rows, count):
    logic, zeros = walk(rows), walk(rows, zeros_only=True)
    checks = {
        "the mine count": len(logic.find("*")) == count,
        "the items": sorted(filter(ITEMS.__contains__, "".join(rows))) == list("$$ks"),
        "safe ends": all("*" not in (row[0], row[-1]) for row in rows),
        "left to right": logic.find("@")[0][0] == 0 and logic.gate[0] == len(rows[0]) - 1,
        "the key by logic": logic.key in logic.numbers,
        "the gate by logic": logic.touches(logic.gate),
        "the shield by logic": set(logic.find("s")) <= logic.numbers.keys(),
        "no key by zeros": zeros.key not in zeros.numbers,
        "no gate by zeros": not zeros.touches(zeros.gate),
    }
    return [name for name, holds in checks.items() if not holds]
