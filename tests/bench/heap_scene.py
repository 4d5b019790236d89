"""The free heap in a game and while idle after it, without the probe, which would take 3 KB."""

from kmk_mines_desktop.paths import SHIPPED
from tests.emulator.keyboard import EmulatedKeyboard

from .game_scene import HYPER
from .trace import probe_pins, read_figures

# It measures when a pin says so, and prints later: opening a terminal would load the console.
REPORTING_LOOP = """import digitalio, gc, microcontroller
    asked = digitalio.DigitalInOut(microcontroller.pin.GPIO{pin})
    keyboard._init()
    free = [0, 0]
    for level in 1, 0:
        while asked.value != level:
            keyboard._main_loop()
        gc.collect()
        free[level] = gc.mem_free()
    while not asked.value:
        pass
    print("<<", free, ">>")
"""


def measure_heap(firmware, board, terminal, style="pulse"):
    pin = probe_pins(board).quiet
    code = (
        (SHIPPED / "code.py").read_text().replace("keyboard.go()", REPORTING_LOOP.format(pin=pin))
    )
    settings = {"MINES_IDLE_SECONDS": 1, "MINES_IDLE_STYLE": style}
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
        k.usb.drive(pin, 1)
        k.rig.run(100)
        k.hold("hide", 60, then=7000)
        k.usb.drive(pin, 0)
        k.rig.run(100)
        k.usb.set_terminal(True)
        k.rig.run(100)
        k.usb.drive(pin, 1)
        return dict(zip(("idle", "game"), read_figures(k.rig, 1000), strict=True))
