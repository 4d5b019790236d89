"""The keyboard in one piece, with `watch` attached."""

import re
from statistics import median

from tests.emulator.own_keyboard import OwnKeyboard
from tests.watch.watcher import Watcher

from .drives import installed
from .trace import Trace, probe_pins, probe_settings, probed_files


def measure_watch(firmware):
    pins = probe_pins("corne")
    with installed("ballast.py", probe_settings("corne")) as drive:
        files = probed_files((drive / "code.py").read_bytes())
        keyboard = OwnKeyboard(firmware, drive, files, watch=pins[:2])
    with keyboard:
        chip = keyboard.usb
        trace, watcher = Trace(chip, pins), Watcher(keyboard.port)

        def cell_ms(cell):
            keyboard.hold("new", 60, then=500)
            keyboard.switch(cell, True)
            watcher.wait(180)
            trace.set_quiet(True)  # Which collects the deal's garbage, as for the keys' own rows.
            watcher.wait(60)
            before = len(chip.serial)
            keyboard.switch(cell, False)
            watcher.wait(100)
            trace.set_quiet(False)
            watcher.wait(600)
            return _first_change(chip, before) - trace.events[-1][0]

        watcher.attach(20_000).play().wait(500)
        keyboard.run = watcher.wait
        figures = {"cell_ms": median(map(cell_ms, ("1,1", "4,1", "6,2")))}
        assert "Traceback" not in chip.console, chip.console
        return figures


def _first_change(chip, start):
    """When the first line whose faces differ from those at `start` had left the chip."""
    frames = list(re.finditer(rb"@m frame \S+ .{24}(\S+)\n", chip.serial))
    faces = [frame[1] for frame in frames if frame.end() <= start][-1]
    end = next(frame.end() for frame in frames if frame.end() > start and frame[1] != faces)
    return next(ms for ms, count in chip.serial_times if count >= end)
