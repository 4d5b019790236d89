"""What Mines adds to a keyboard that types: one half on its own, under the probe."""

from statistics import mean, median

from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.sim.hardware import load_hardware
from tests.emulator.keyboard import drive_files, gpio
from tests.emulator.own_keyboard import OwnKeyboard
from tests.emulator.rig import ChipSpec, Rig
from tests.watch.watcher import Watcher

from .drives import PLAIN_HYPER, installed, without_mines
from .trace import Trace, probe_pins, probe_settings, probed_files

IDLE_SECONDS = 2
BOOT_PASSES = 3
COUNTED_PASSES = 99  # Of the probe's hundred, after which it writes to nvm.


def measure_typing(firmware, board, with_mines, terminal=False):
    hardware = load_hardware("split72" if board == "plain" else board)
    switch = gpio(hardware.row_pins[1]), gpio(hardware.column_pins[1])
    files, pins = _files(board), probe_pins(board)
    files |= probed_files(files["code.py"] if with_mines else without_mines(files["code.py"]))
    spec = ChipSpec(files, "KEYBOARDL", usb=True, watch_pins=pins[:2], diodes=hardware.diodes)
    with Rig(firmware, [spec]) as rig:
        [chip] = rig.chips
        chip.set_terminal(terminal)
        chip.drive(gpio(hardware.link_pins[-1]), 1)  # A silent other half.
        trace = Trace(chip, pins)
        _run_through_the_boot(rig, trace)

        def press_delay():
            trace.set_quiet(True)
            rig.run(40)
            for closed in (True, False):
                chip.switch(*switch, closed)
                rig.run(45)
            trace.set_quiet(False)
            rig.run(40)
            seen, sent = trace.events[-2]
            return sent - seen

        rig.run(1000)
        trace.set_quiet(True)
        quiet_from = rig.now_ms + 2
        rig.run(400)
        figures = {
            "boot_ms": trace.passes[BOOT_PASSES - 1].ended,
            "pass_ms": mean(one.ms for one in trace.since(quiet_from)[:COUNTED_PASSES]),
            "garbage": trace.garbage(),
        }
        trace.set_quiet(False)
        rig.run(40)
        figures["typed_ms"] = median(press_delay() for _ in range(5))
        rig.run(IDLE_SECONDS * 1000 + 1200)
        figures["waking_ms"] = press_delay()
        assert "Traceback" not in chip.console, chip.console
        return figures


def measure_plain_passes(firmware):
    """Before and after a game, with a terminal and then with `watch`. Also the first start."""
    pins, settings = probe_pins("plain"), _settings("plain")
    with installed("plain.py", settings) as drive:
        files = probed_files((drive / "code.py").read_bytes())
        keyboard = OwnKeyboard(firmware, drive, files, watch=pins[:2])
    with keyboard:
        rig, trace, lengths = keyboard.rig, Trace(keyboard.usb, pins), []

        def type_and_rest(since):
            for slot in (1, 2, 3):
                keyboard.hold(slot, 60)
            keyboard.run(IDLE_SECONDS * 1000 + 500)
            lengths.extend(map(trace.after_its_report, trace.since(since)))

        _run_through_the_boot(rig, trace)
        type_and_rest(trace.passes[BOOT_PASSES].began)
        trace.set_quiet(True)
        keyboard.hold(PLAIN_HYPER, 1800)
        trace.set_quiet(False)
        shown = keyboard.usb.serial.index(b"\x1b[2J")
        shown_at = next(ms for ms, count in keyboard.usb.serial_times if count > shown)
        start_ms = shown_at - trace.events[-2][0] - 1000
        keyboard.hold("hide", 60, then=40)
        type_and_rest(rig.now_ms)
        keyboard.usb.set_terminal(False)
        type_and_rest(rig.now_ms)
        before, watcher = rig.now_ms, Watcher(keyboard.port)
        watcher.attach(5000)
        lengths += sorted(one.ms for one in trace.since(before))[:-1]
        keyboard.run = watcher.wait
        type_and_rest(rig.now_ms)
        assert "Traceback" not in keyboard.usb.console, keyboard.usb.console
        return {"longest_ms": max(lengths), "start_ms": start_ms}


def _settings(board):
    settings = probe_settings(board) | {"MINES_IDLE_SECONDS": IDLE_SECONDS}
    if board == "corne":  # The waking key then has to wait for the LEDs to be given back.
        settings["MINES_IDLE_STYLE"] = "eden"
    return settings


def _files(board):
    if board != "plain":
        return drive_files(board, _settings(board))
    with installed("plain.py", _settings(board)) as drive:
        return read_folder(drive)


def _run_through_the_boot(rig, trace):
    while len(trace.passes) <= BOOT_PASSES:
        assert rig.now_ms < 20_000, rig.chips[0].console
        rig.run(100)
