"""A plain keyboard with `watch` attached."""

import ast
import re
from statistics import median

from kmk_mines_desktop.sim.hardware import load_hardware
from tests.emulator.chip_port import ChipPort
from tests.emulator.keyboard import drive_files, gpio
from tests.emulator.rig import ChipSpec, Rig
from tests.watch.watcher import Watcher

from .trace import Trace, probe_pins, probe_settings, probed_files


def measure_watch(firmware):
    hardware, pins = load_hardware("split72"), probe_pins("plain")
    settings = probe_settings("plain") | {"BENCH_WATCHED": "yes"}
    files = drive_files("plain", settings) | probed_files("plain")
    spec = ChipSpec(files, "KEYBOARDL", usb=True, watch_pins=pins[:3], diodes=hardware.diodes)
    with Rig(firmware, [spec]) as rig:
        [chip] = rig.chips

        def switch(slot, closed):
            chip.switch(
                gpio(hardware.row_pins[slot // 8]), gpio(hardware.column_pins[slot % 8]), closed
            )

        def undisturbed(slot, closed):
            """When KMK saw the event, and when it sent a report."""
            trace.set_quiet(True)
            watcher.wait(60)
            switch(slot, closed)
            watcher.wait(100)
            trace.set_quiet(False)
            return trace.events[-1]

        def typed_ms():
            seen, sent = undisturbed(9, True)
            undisturbed(9, False)
            return sent - seen

        def cell_ms(slot):
            watcher.tap("new").wait(200)
            switch(slot, True)
            watcher.wait(140)
            before = len(chip.serial)
            seen, _ = undisturbed(slot, False)
            watcher.wait(600)
            return _first_change(chip, before) - seen

        trace, watcher = Trace(rig, chip, pins), Watcher(ChipPort(rig, chip, switch))
        watcher.attach(20_000)
        assert not trace.passes, "the awake pass was measured before `watch` had attached"
        watcher.until(lambda: trace.passes, 20_000).wait(60)
        figures = ast.literal_eval(re.search("<< (.*) >>", chip.console)[1])
        figures["typed_ms"] = median(typed_ms() for _ in range(5))
        watcher.play().wait(500)
        figures["cell_ms"] = median(map(cell_ms, (9, 12, 22)))
        figures["work_ms"] = max(ms for ms, imported, _ in trace.passes if not imported)
        assert "Traceback" not in chip.console, chip.console
        return figures


def _first_change(chip, start):
    """When the first line whose faces differ from those at `start` had left the chip."""
    frames = list(re.finditer(rb"@m frame \S+ .{24}(\S+)\n", chip.serial))
    faces = [frame[1] for frame in frames if frame.end() <= start][-1]
    end = next(frame.end() for frame in frames if frame.end() > start and frame[1] != faces)
    return next(ms for ms, count in chip.serial_times if count >= end)
