"""The free heap on each screen, after visiting all. Without the probe, which would take 3 KB."""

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
        free[level % {count}] = free[level % {count}] or gc.mem_free()
    print("<<", free, ">>")
"""
SCREENS = ("mined_out", "menu", "game", "idle")


def measure_heap(firmware, board, terminal, style="pulse"):
    pin = probe_pins(board).quiet
    loop = REPORTING_LOOP.format(pin=pin, count=len(SCREENS))
    code = (SHIPPED / "code.py").read_text().replace("keyboard.go()", loop)
    settings = {"MINES_IDLE_SECONDS": 1, "MINES_IDLE_STYLE": style, "MINES_SAVE": "yes"}
    with EmulatedKeyboard(
        firmware, board, settings=settings, files={"code.py": code.encode()}
    ) as k:
        levels = iter((1, 0) * len(SCREENS))

        def measure():
            assert k.led("hide") != (0, 0, 0), re.sub(r"(?m)^\d+ kmk.*\n", "", k.usb.console)
            k.usb.drive(pin, next(levels))
            k.rig.run(100)

        def play():
            k.hold("3,1", 100, then=700)
            k.hold("counter", 450, then=500)

        tour = Tour(k)
        k.usb.set_terminal(terminal)
        k.rig.run(14_000)
        k.hold(HYPER[board], 1200, then=300)
        play()
        tour.open_menu()
        tour.every_tab()
        tour.choose_game(1)
        tour.title()
        tour.run()
        measure()
        tour.open_menu()
        tour.tab(5)
        measure()
        tour.choose_game(0)
        play()
        k.hold("hide", 60, then=3000)
        k.hold(HYPER[board], 1200, then=500)
        measure()
        k.hold("hide", 60, then=7000)
        k.usb.drive(pin, next(levels))
        k.rig.run(100)
        k.usb.set_terminal(True)
        k.rig.run(100)
        k.usb.drive(pin, next(levels))
        return dict(zip(SCREENS, read_figures(k.rig, 1000), strict=True))
