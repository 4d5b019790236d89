"""`watch` attached to a keyboard, on that keyboard's own clock and with no real port between."""

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.watch.connection import Connection
from kmk_mines_desktop.watch.page import WatchPage
from kmk_mines_desktop.web.visitor import Visitor
from tests.desk import Desk
from tests.keyboards.own_keyboard import split_keyboard

QWERTY = """
names = "TAB Q W E R T Y U I O P BSPC ESC A S D F G H J K L SCLN QUOT LSFT Z X C V B N M COMM DOT"
base[:] = [KC[name] for name in (names + " SLSH RSFT LGUI LALT SPC ENT LCTL RALT").split()]
"""


def lightless(folder, extra="", **options):
    """A 42-key split with no lights and no Hyper."""
    return split_keyboard(folder, extra=QWERTY + extra, **options)


class DeskPort:
    """A simulated keyboard's console."""

    def __init__(self, desk):
        self.desk, self.host = desk, desk.sim.host
        self.sent, self.is_plugged_in, self._read = bytearray(), True, 0
        self.host.terminal_answers = False
        self.close()
        desk.do("wait 150")

    def open(self):
        if not self.is_plugged_in:
            raise UserError("unplugged")
        self.host.terminal_open, self._read = True, len(self.desk.serial)
        return self

    def read(self, size):
        if not self.is_plugged_in:
            raise OSError
        data, self._read = self.desk.serial[self._read :], len(self.desk.serial)
        return bytes(data)

    def write(self, data):
        self.sent += data
        self.host.typed += data

    def close(self):
        self.host.terminal_open = False

    def clock(self):
        return self.desk.sim.ms / 1000

    def run(self, ms):
        self.desk.sim.wait(ms)

    def switch(self, slot, closed):
        self.desk.sim.switch(slot, closed)


class Watcher:
    def __init__(self, port, make_page=WatchPage):
        self.port, self.told = port, []
        self.connection = Connection(port.open, port.clock)
        self.page = make_page(self.connection, self.told.append)
        self.visitor = Visitor(self.page)
        self.visitor.receive('{"visible": true}')

    def wait(self, ms):
        for _ in range(-(-ms // 20)):
            self.port.run(20)
            self.page.catch_up(True)
        return self

    def until(self, condition, ms=6000):
        end = self.port.clock() + ms / 1000
        while not condition():
            assert self.port.clock() < end, self.state["advice"]
            self.wait(20)
        return self

    def attach(self, ms=6000):
        return self.until(lambda: self.connection.keyboard, ms)

    def press(self, button):
        self.visitor.receive(f'{{"button": "{button}"}}')
        return self

    def play(self):
        return self.attach().press("play").until(lambda: self.texts.get("new"))

    def hold(self, name, ms, then=60):
        slot = name if isinstance(name, int) else self.slot(name)
        for closed, wait in ((True, ms), (False, then)):
            self.port.switch(slot, closed)
            self.wait(wait)
        return self

    def tap(self, *names):
        for name in names:
            self.hold(name, 60)
        return self

    def slot(self, name):
        grid = self.connection.keyboard.grid
        if "," not in name:
            return getattr(grid, name)
        x, y = map(int, name.split(","))
        return grid.slots[y * grid.columns + x]

    @property
    def state(self):
        return self.page.state()

    @property
    def screen(self):
        return self.state["screen"]

    @property
    def legends(self):
        return {key["name"]: key["legend"] for key in self.state["board"]["keys"]}

    @property
    def texts(self):
        state = self.state
        keys = state["board"]["keys"]
        return {keys[index]["name"]: text for index, text in state.get("texts", {}).items()}

    @property
    def rows(self):
        grid, texts = self.connection.keyboard.grid, self.texts
        return ["".join(texts[f"{x},{y}"] for x in range(grid.columns)) for y in range(grid.rows)]


def watch(kmk, drive=None, **settings):
    desk = Desk(kmk, drive=drive, **{"idle_seconds": 120} | settings)
    return desk, Watcher(DeskPort(desk))
