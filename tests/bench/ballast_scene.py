"""The least free heap with which a plain keyboard gets through every screen."""

from tests.emulator.keyboard import SCAN_MS, drive_files
from tests.emulator.rig import ChipSpec, Rig, RigError

from .tour import Tour
from .trace import chip_script, read_figures

_COLUMNS, _ROWS = 12, 3
_STEP_KB = 4
_ASKED_PIN = 20
_UNTIL_IDLE_MS = 9000
_MODES = 14  # Awake, idle, Mines, three of Mined Out, and the menu's eight tabs.


class _Keyboard:
    """As much of an EmulatedKeyboard as a tour needs."""

    hardware = None

    def __init__(self, rig):
        self.rig, self.usb = rig, rig.chips[0]
        self.keys = {f"{x},{y}": (y, x) for y in range(_ROWS) for x in range(_COLUMNS)}
        self.keys |= {"hide": (3, 0), "counter": (3, 1), "level": (3, 10), "new": (3, 11)}

    def hold(self, name, ms, then=3 * SCAN_MS):
        row, column = self.keys[name]
        for closed, wait in ((True, ms), (False, then)):
            self.usb.switch(14 + row, 2 + column, closed)
            self.rig.run(wait)


def measure_least_heap(firmware, output, first_kb):
    """In KB, to the step above. Fragmentation is luck, so a size close to it may go either way."""
    kb = first_kb
    step = -_STEP_KB if gets_through(firmware, output, kb) else _STEP_KB
    while gets_through(firmware, output, kb + step) == (step < 0):
        kb += step
        assert 0 < kb < 90
    return kb if step < 0 else kb + step


def gets_through(firmware, output, free_kb):
    settings = {"MINES_IDLE_SECONDS": 1, "MINES_SAVE": "yes"}
    files = drive_files("plain", settings | {"BENCH_OUTPUT": output, "BENCH_FREE_KB": free_kb})
    files["code.py"] = chip_script("ballast.py")
    spec = ChipSpec(files, "BALLAST", usb=True, i2c_addresses=[0x3C], diodes="COL2ROW")
    with Rig(firmware, [spec]) as rig:
        keyboard = _Keyboard(rig)
        keyboard.usb.set_terminal(output == "console")
        rig.run(_UNTIL_IDLE_MS)
        keyboard.hold("new", 1200, then=1500)
        Tour(keyboard).go_round()
        keyboard.hold("hide", 60, then=2700)
        keyboard.usb.set_terminal(True)
        keyboard.usb.drive(_ASKED_PIN, 1)
        try:
            modes, fault, notes = read_figures(rig, 500)
        except RigError:  # KMK itself has run out of memory.
            return False
        complained = "output" in notes or any(
            w in keyboard.usb.console for w in ("not enough", "cannot")
        )
        assert fault or complained or modes == _MODES, f"only {modes} screens, and not for memory"
        return not (fault or complained)
