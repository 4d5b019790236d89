"""One half on its own, while it only types."""

from statistics import median

from kmk_mines_desktop.sim.hardware import load_hardware
from tests.emulator.keyboard import drive_files, gpio
from tests.emulator.rig import ChipSpec, Rig

from .trace import Trace, probe_pins, probe_settings, probed_files

IDLE_SECONDS = 2


def measure_typing(firmware, board, module, terminal=False, source=False):
    hardware = load_hardware("split72" if board.startswith("plain") else board)
    switch = gpio(hardware.row_pins[1]), gpio(hardware.column_pins[1])
    settings = probe_settings(board) | {"MINES_IDLE_SECONDS": IDLE_SECONDS}
    if board == "corne":  # The waking key then has to wait for the LEDs to be given back.
        settings["MINES_IDLE_STYLE"] = "eden"
    files = drive_files(board, settings, source) | probed_files(board, module)
    pins = probe_pins(board)
    spec = ChipSpec(files, "KEYBOARDL", usb=True, watch_pins=pins[:3], diodes=hardware.diodes)
    with Rig(firmware, [spec]) as rig:
        [chip] = rig.chips
        chip.set_terminal(terminal)
        chip.drive(gpio(hardware.link_pins[-1]), 1)  # A silent other half.
        trace = Trace(rig, chip, pins)
        while not trace.passes:
            assert rig.now_ms < 20_000, chip.console
            rig.run(100)

        def press_delay():
            trace.set_quiet(True)
            rig.run(30)
            for closed in (True, False):
                chip.switch(*switch, closed)
                rig.run(45)
            trace.set_quiet(False)
            rig.run(10)
            seen, sent = trace.events[-2]
            return sent - seen

        typed_ms = median(press_delay() for _ in range(5))
        figures = trace.figures_at_boot() | {"typed_ms": typed_ms}
        if module == "Mines":
            rig.run(IDLE_SECONDS * 1000 + (3500 if source else 1200))
            figures["waking_ms"] = press_delay()
        assert "Traceback" not in chip.console, chip.console
        return figures
