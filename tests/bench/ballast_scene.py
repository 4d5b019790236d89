"""The least free heap with which a plain keyboard gets through every screen."""

from kmk_mines_desktop.drive import payload
from kmk_mines_desktop.paths import SHIPPED
from tests.emulator.own_keyboard import OwnKeyboard
from tests.watch.watcher import Watcher

from .drives import installed
from .heap_scene import SETTINGS
from .tour import SWITCH_MS, Tour, has_typed_only_starts

_STEP_KB = 2
_UNTIL_IDLE_MS = 8500
_HYPER = 47  # A slot.


def measure_least_heap(firmware, output, first_kb):
    """In KB, to the step above. Fragmentation is luck, so a size close to it may go either way."""
    kb = first_kb
    step = -_STEP_KB if gets_through(firmware, output, kb) else _STEP_KB
    while gets_through(firmware, output, kb + step) == (step < 0):
        kb += step
        assert 0 < kb < 90
    return kb if step < 0 else kb + step


def gets_through(firmware, output, free_kb):
    """A shortage opens the gate, so the rest of the tour would type."""
    files = payload.library_files()
    files["status_oled.py"] = (SHIPPED / "boards/status_oled.py").read_bytes()
    with installed("ballast.py", SETTINGS | {"BENCH_OUTPUT": output}, files) as drive:
        settings = (drive / "settings.toml").read_bytes() + b'BENCH_FREE_KB = "%d"\n' % free_kb
        files = {"settings.toml": settings}
        keyboard = OwnKeyboard(firmware, drive, files, has_oled=output == "oled")
    with keyboard:
        keyboard.usb.set_terminal(False)
        keyboard.run(_UNTIL_IDLE_MS)
        if output == "watch":
            keyboard.run = Watcher(keyboard.port).wait
            keyboard.run(2500)
        keyboard.hold(_HYPER, 1200, then=SWITCH_MS)
        Tour(keyboard).go_round()
        keyboard.hold("hide", 60, then=SWITCH_MS)
        has_saved = set(keyboard.usb.nvm) != {0xFF}
        return has_typed_only_starts(keyboard) and has_saved
