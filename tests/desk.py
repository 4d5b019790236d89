"""A simulated keyboard on a test's desk: key scripts go in, and what a player sees comes out."""

import re
import shutil
from textwrap import dedent

from kmk_mines_desktop.circuitpy.console_codes import QUESTION
from kmk_mines_desktop.paths import MODULE, SHIPPED
from kmk_mines_desktop.run.script import Player
from kmk_mines_desktop.show.key_names import find_slot
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.chip import Chip
from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.simulator import Setup, Simulator
from tests.flash import BLANK, Flash
from tests.glass import read_face, read_legend

HYPER = [224, 225, 226, 227]
F18 = 109
# What the computer gets of a start with Hyper.
HYPER_START = [HYPER, [F18, *HYPER], HYPER, []]
RIPPLE_MS = 700


class Desk:
    """Settings are keywords, as in `idle_seconds=5`. The keyboard goes idle after 1 s."""

    def __init__(
        self,
        kmk,
        board="split72",
        *,
        drive=None,
        usb="left",
        one_way=False,
        seed=1,
        oled=False,
        nvm=BLANK,
        **settings,
    ):
        settings = {"board": board, "idle_seconds": 1} | settings
        values = {f"MINES_{k.upper()}": str(v) for k, v in settings.items() if v is not None}
        files = Drive.from_folder(drive, kmk) if drive else Drive.shipped(kmk)
        self.nvm = None if nvm is None else Flash(nvm)
        self.serial = bytearray()
        self.sim = Simulator(
            Setup(files, usb, one_way, seed, values, self.nvm, oled), self.serial.extend
        )

    def do(self, script):
        """Steps are separated by semicolons."""
        Player(self.sim, lambda: None).play(script.split(";"))
        return self

    def rest(self):
        """Wait until the keyboard is idle."""
        for _ in range(40):
            if self.do("wait 100").screen == "idle":
                return self.do("wait 100")
        raise AssertionError(f"never idle: {self.screen}")

    def start(self, field=None):
        """Start a game. `field` is rows in which `*` is a mine, in place of the next deal."""
        earlier, self.sim.host.reports = self.sim.host.reports, []
        self.rest().do("hold HYPR 1050")
        assert self.sim.host.reports == HYPER_START
        self.sim.host.reports = earlier
        assert self.screen in ("mines", "mined_out"), self.console
        if field:
            self._stack_the_deck(field)
        return self

    def open(self, *cells):
        for cell in cells:
            self.do(f"tap {cell}")
        return self.do(f"wait {RIPPLE_MS}")

    def flag(self, *cells):
        for cell in cells:
            self.do(f"hold {cell} 400")
        return self

    def win(self):
        """Open every safe cell, by looking at the mines."""
        if self.game.board.mines is None:
            self.do("tap 1,1; wait 100")
        board, columns = self.game.board, len(self.rows[0])
        for cell, is_mine in enumerate(board.mines):
            if not is_mine and board.numbers[cell] > 8:
                self.do(
                    "down {0},{1}; wait 2; up {0},{1}; wait 4".format(*divmod(cell, columns)[::-1])
                )
        return self.do("wait 60")

    def lose(self):
        if self.game.board.mines is None:
            self.open("1,1")
        y, x = divmod(self.game.board.mines.index(1), len(self.rows[0]))
        return self.do(f"tap {x},{y}")

    def pick(self, *labels):
        """Tap the keys that say these, in turn."""
        for label in labels:
            cells = [cell for cell, text in self.labels.items() if text == label]
            assert cells, f"no key says {label}: {self.labels}"
            self.do(f"tap {cells[0]}; wait 380")
        return self

    def menu(self, *labels):
        return self.do("hold level 400; wait 350").pick(*labels)

    def back(self):
        return self.do("tap level; wait 400")

    def below(self, label):
        """What the key under this one says."""
        x, y = next(cell for cell, text in self.labels.items() if text == label).split(",")
        return self.labels[f"{x},{int(y) + 1}"]

    def chosen(self):
        """The words of the item that is lit."""
        y, row = [(y, row) for y, row in enumerate(self.rows) if "#" in row][-1]
        return self.labels[f"{row.index('#')},{y + 1}"]

    def allow_long_jumps(self):
        """Without USB, KMK retries it ten times a second, and would catch up on every retry."""
        chip = Chip.active = self.sim.far.chip
        helper = getattr(self.sim.far.keyboard, "_hid_helper", None)
        if retry := getattr(helper, "_setup_task", None):
            chip.modules["kmk.scheduler"].cancel_task(retry)
        return self

    def patch(self, name, **values):
        """Replace names in one of the USB half's modules, each time that it is loaded."""
        assert (MODULE / f"{name.replace('.', '/')}.py").exists()
        self.on_import(lambda loaded, module: loaded == name and vars(module).update(values))

    def on_import(self, note, half=None):
        """Call `note` with each file of the module that is loaded from now on, and its name."""
        modules = (half or self.sim.usb).chip.modules
        importer = vars(modules["kmk_mines"])["__builtins__"]["__import__"].func.__self__
        after_import = importer._after_import

        def both(module):
            after_import(module)
            if module.__name__.startswith("kmk_mines."):
                note(module.__name__.removeprefix("kmk_mines."), module)

        importer._after_import = both

    def loads(self):
        """A list that grows by each file of the module that either half loads from now on."""
        names = []
        for half in self.sim.halves.values():
            self.on_import(lambda name, module: names.append(name), half)
        return names

    def received(self):
        """The keyboard reports since the last call."""
        return self.sim.host.collect()[0]

    def keycap(self, key):
        return self.sim.keycap(find_slot(self.sim, key))

    def legend(self, key):
        return read_legend(self.keycap(key))

    def rows_on_glass(self):
        """The board as read from the keycaps' pixels."""
        grid = self.grid
        faces = "".join(read_face(self.sim.keycap(slot)) or " " for slot in grid.slots)
        return [faces[at : at + grid.columns] for at in range(0, len(faces), grid.columns)]

    def cell(self, name):
        x, y = map(int, name.split(","))
        return self.rows[y][x]

    @property
    def screen(self):
        return self.sim.look().screen

    @property
    def rows(self):
        return self.sim.look().rows

    @property
    def controls(self):
        return self.sim.look().controls

    @property
    def labels(self):
        return self.sim.look().labels

    @property
    def console(self):
        """The messages, without the picture and without KMK's own start-up lines."""
        text = self.serial.replace(QUESTION, b"").decode()
        text = re.sub(r"\x1b\[2J|\x1b\[\d+;1H.*?\x1b\[K\x1b\[\d+;1H", "", text)
        return re.sub(r"(?m)^\d+ kmk\..*\n", "", text)

    @property
    def loop(self):
        return probe.find_loop(self.sim.usb)

    @property
    def settings(self):
        return probe.read_facts(self.sim.usb).settings

    @property
    def fields(self):
        """Of the save, as they are in RAM."""
        return self.loop.found.fields

    @property
    def stage(self):
        return self.loop.stage

    @property
    def gate(self):
        return probe.find_guard(self.sim.usb).gate

    @property
    def grid(self):
        return probe.find_grid(self.sim.usb)

    @property
    def game(self):
        return self.loop.session.screen

    def _stack_the_deck(self, field):
        game = self.game
        fair_deal = game._moves._deal

        def deal(grid, count, first, randrange, mines):
            if game.board.level > 1:
                yield from fair_deal(grid, count, first, randrange, mines)
                return
            mines[:] = bytes(letter == "*" for letter in "".join(field))
            assert sum(mines) == count
            yield

        game._moves._deal = deal


def write_drive(folder, code):
    """A drive with this code.py, beside the shipped boards and layouts."""
    for name in ("boards", "layouts"):
        shutil.copytree(SHIPPED / name, folder / name, dirs_exist_ok=True)
    (folder / "code.py").write_text(dedent(code))
    return folder


def changed_keymap(folder, changes="", mines="Mines()"):
    """The shipped keymap, with `changes` run on `keyboard` and its base layer `base`."""
    lines = [
        "from kmk.keys import KC",
        "from kmk_mines import Layout, Mines",
        "from boards import build_keyboard",
        "keyboard = build_keyboard()",
        "base = keyboard.keymap[0]",
        f"keyboard.modules.append({mines})" if mines else "",
        dedent(changes),
        "keyboard.go()",
    ]
    return write_drive(folder, "\n".join(lines))
