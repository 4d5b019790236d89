"""The heap on each screen, after visiting all. Without the probe, which would take 3 KB."""

import re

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
# The place of a new name in CircuitPython's table, which its id gives away.
NEW_NAME = """hasattr(gc, "#" + str(level))
            free[level] = id("#" + str(level)) >> 4"""
SCREENS = ("menu", "mined_out", "game", "idle")


class HeapScene:
    def __init__(
        self, firmware, board, count, measure, style="pulse", oled=False, source=False, names=0
    ):
        """`names` is how many more the keymap adds to CircuitPython's table."""
        self.board, self.pin, self.level = board, probe_pins(board).quiet, 0
        loop = REPORTING_LOOP.format(pin=self.pin, count=count, measure=measure)
        code = (SHIPPED / "code.py").read_text().replace("keyboard.go()", loop)
        if oled and board == "split72":
            code = code.replace("append(Mines())", "append(Mines(oled=split72_oled))")
            code = "from boards.status_oled import split72_oled\n" + code
        if names:
            code = f"for n in range({names}):\n    hasattr(n, 'key' + str(n))\n" + code
        settings = {"MINES_IDLE_SECONDS": 1, "MINES_IDLE_STYLE": style, "MINES_SAVE": "yes"}
        files = {"code.py": code.encode()}
        self.keyboard = EmulatedKeyboard(firmware, board, "left", settings, files, source=source)
        self.tour = Tour(self.keyboard, source)
        self._boot_ms = 14_000 if source else 7500

    def boot(self, terminal=False):
        self.keyboard.usb.set_terminal(terminal)
        self.keyboard.rig.run(self._boot_ms)

    def play_a_round(self, turn, look):
        self.keyboard.hold(HYPER[self.board], 1200, then=self.tour.switch_ms)
        self.tour.go_round(turn, look)
        self.keyboard.hold("hide", 60, then=2000 + self.tour.switch_ms)
        look("idle")

    def measure(self, ms=100):
        self.level ^= 1
        self.keyboard.usb.drive(self.pin, self.level)
        self.keyboard.rig.run(ms)

    def figures(self, expected=None):
        self.keyboard.usb.set_terminal(True)
        self.keyboard.rig.run(100)
        self.keyboard.usb.drive(self.pin, self.level ^ 1)
        figures = read_figures(self.keyboard.rig, 2000)
        console = self.keyboard.usb.console
        complaints = re.findall("Traceback|going on without the \\w+|not enough|cannot", console)
        assert complaints == ([expected] if expected else []), console[-900:]
        return figures


def measure_heap(firmware, board, terminal, style="pulse", oled=False, source=False):
    scene = HeapScene(firmware, board, len(SCREENS), FREE, style, oled, source)
    with scene.keyboard:
        scene.boot(terminal)
        scene.play_a_round(0, lambda screen: scene.measure())
        return dict(zip(SCREENS, scene.figures(), strict=True))


def measure_crowded_heap(firmware):
    """A terminal, and a keymap that asks for the status OLED and doubles the table of names."""
    scene = HeapScene(firmware, "split72", len(SCREENS), FREE, oled=True, names=100)
    with scene.keyboard:
        scene.boot(terminal=True)
        scene.play_a_round(0, lambda screen: scene.measure())
        return dict(zip(SCREENS, scene.figures("going on without the OLED"), strict=True))


def heap_or_zero(firmware, *scene):
    """0 on every screen if the round cannot be finished."""
    try:
        return measure_heap(firmware, *scene)
    except AssertionError:
        return dict.fromkeys(SCREENS, 0)


def soak(firmware, rounds, board="split72", source=False):
    """The free heap and its largest block on a new board, in each round of every screen."""
    scene = HeapScene(firmware, board, rounds, FREE_AND_LARGEST, source=source)
    with scene.keyboard:
        scene.boot(terminal=source)
        for turn in range(rounds):
            scene.play_a_round(turn, lambda screen: screen == "game" and scene.measure(400))
        return [(figure >> 10, figure % 1024 * 128) for figure in scene.figures()]
