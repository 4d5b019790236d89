"""The heap on each screen, after visiting all. Without the probe, which would take 3 KB."""

from kmk_mines_desktop.paths import SHIPPED
from tests.emulator.keyboard import EmulatedKeyboard

from .game_scene import HYPER
from .tour import Tour
from .trace import probe_pins, read_figures

# It measures at each edge of a pin, and prints later: opening a terminal would load the console.
REPORTING_LOOP = """import digitalio, gc, microcontroller
    asked = digitalio.DigitalInOut(microcontroller.pin.GPIO{pin})
    keyboard._init()
    free = [0] * {count}
    for level in range({count} + 1):
        while asked.value == level % 2:
            keyboard._main_loop()
        gc.collect()
        if level < {count}:
            {measure}
    print("<<", free, ">>")
"""
FREE = "free[level] = gc.mem_free()"
# The free bytes, then the largest block to 128 bytes, in one number.
FREE_AND_LARGEST = """free[level] = gc.mem_free() << 10
            for at in 64, 32, 16, 8, 4, 2, 1:
                try:
                    bytearray((free[level] % 1024 + at) * 128)
                    free[level] += at
                except MemoryError:
                    pass"""
SCREENS = ("mined_out", "menu", "game", "idle")


class HeapScene:
    def __init__(self, firmware, board, count, measure=FREE, style="pulse", oled=False):
        self.board, self.pin, self.level = board, probe_pins(board).quiet, 0
        loop = REPORTING_LOOP.format(pin=self.pin, count=count, measure=measure)
        code = (SHIPPED / "code.py").read_text().replace("keyboard.go()", loop)
        if oled:
            code = code.replace("append(Mines())", "append(Mines(oled=split72_oled))")
            code = "from boards.status_oled import split72_oled\n" + code
        settings = {"MINES_IDLE_SECONDS": 1, "MINES_IDLE_STYLE": style, "MINES_SAVE": "yes"}
        self.keyboard = EmulatedKeyboard(
            firmware, board, "left", settings, {"code.py": code.encode()}
        )
        self.tour = Tour(self.keyboard)

    def boot(self, terminal=False):
        self.keyboard.usb.set_terminal(terminal)
        self.keyboard.rig.run(14_000)

    def start(self):
        self.keyboard.hold(HYPER[self.board], 1200, then=300)

    def play(self):
        """A new board, which loads the dealer, and a hint."""
        self.keyboard.hold("new", 60, then=900)
        self.keyboard.hold("3,1", 100, then=600)
        self.keyboard.hold("counter", 450, then=500)
        self.tour.expect(in_a_game=True)

    def measure(self, ms=100):
        self.level ^= 1
        self.keyboard.usb.drive(self.pin, self.level)
        self.keyboard.rig.run(ms)

    def figures(self):
        self.keyboard.usb.set_terminal(True)
        self.keyboard.rig.run(100)
        self.keyboard.usb.drive(self.pin, self.level ^ 1)
        return read_figures(self.keyboard.rig, 1000)


def measure_heap(firmware, board, terminal, style="pulse", oled=False):
    scene = HeapScene(firmware, board, len(SCREENS), style=style, oled=oled)
    with scene.keyboard as keyboard:
        tour = scene.tour
        scene.boot(terminal)
        scene.start()
        scene.play()
        tour.open_menu()
        tour.every_tab()
        tour.choose_game(1)
        tour.title()
        tour.run()
        scene.measure()
        tour.open_menu()
        tour.tab(5)
        scene.measure()
        tour.choose_game(0)
        scene.play()
        scene.measure()
        keyboard.hold("hide", 60, then=7000)
        scene.measure()
        return dict(zip(SCREENS, scene.figures(), strict=True))


def soak(firmware, rounds):
    """The free heap and its largest block in Mines, after each round of every screen."""
    scene = HeapScene(firmware, "split72", rounds, FREE_AND_LARGEST)
    with scene.keyboard as keyboard:
        tour = scene.tour
        scene.boot()
        for turn in range(rounds):
            scene.start()
            keyboard.rig.run(700)
            tour.open_menu()
            tour.every_tab(turn)
            tour.choose_game(1)
            tour.title()
            tour.run(1 + turn % 3)
            keyboard.hold("new", 60, then=900)
            tour.open_menu()
            tour.choose_game(0)
            scene.play()
            scene.measure(400)
            keyboard.hold("hide", 60, then=3000)
        return [(figure >> 10, figure % 1024 * 128) for figure in scene.figures()]
