"""The free heap in a game, without the probe, which would take 3 KB of it."""

import re

from kmk_mines_desktop.paths import SHIPPED
from tests.emulator.keyboard import EmulatedKeyboard

from .game_scene import HYPER

REPORTING_LOOP = """import gc, supervisor, sys
    keyboard._init()
    while True:
        keyboard._main_loop()
        if supervisor.runtime.serial_bytes_available:
            gc.collect()
            print("free", gc.mem_free(), sys.stdin.read(1))
"""


def measure_heap(firmware, board, terminal):
    code = (SHIPPED / "code.py").read_text().replace("keyboard.go()", REPORTING_LOOP)
    settings = {"MINES_IDLE_SECONDS": 1}
    with EmulatedKeyboard(
        firmware, board, settings=settings, files={"code.py": code.encode()}
    ) as k:
        k.usb.set_terminal(terminal)
        k.rig.run(14_000)
        for _ in range(2):
            k.hold(HYPER[board], 1200, then=300)
            k.hold("3,1", 100, then=700)
            k.hold("counter", 450, then=500)
            k.hold("hide", 60, then=2500)
        k.hold(HYPER[board], 1200, then=500)
        assert k.led("hide") != (0, 0, 0), k.usb.console[-1500:]
        k.usb.set_terminal(True)
        k.usb.type("!")
        return {"free": int(re.findall(r"free (\d+)", k.rig.run_until(" !", 1000))[-1])}
