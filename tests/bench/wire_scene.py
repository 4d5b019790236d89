"""Keys typed on the other half of a Corne, over KMK's own one-wire link at 9600 baud."""

from random import Random
from statistics import median

from tests.emulator.keyboard import EmulatedKeyboard
from tests.emulator.links import stock_link

from .trace import Trace, probe_pins, probe_settings, probed_files

EVENTS = 80  # About one in ten meets a turn of ours.


def measure_far_typing(firmware, module):
    """From the other half's KMK seeing a key to the report leaving the USB half."""
    files, pins = probed_files("corne", module) | stock_link("pio")[0], probe_pins("corne")
    settings, chance, delays = probe_settings("corne"), Random(1), []
    with EmulatedKeyboard(firmware, "corne", "left", settings, files, pins[:3]) as keyboard:
        run = keyboard.rig.run
        traces = [Trace(keyboard.rig, chip, pins) for chip in keyboard.chips.values()]
        keyboard.run_until(lambda: all(trace.passes for trace in traces), 20_000)
        run(1500)
        for turn in range(EVENTS):
            for quiet in (False, True):  # Each change collects garbage, so that no key meets that.
                for trace in traces:
                    trace.set_quiet(quiet)
                run(25)
            run(chance.uniform(10, 30))
            keyboard.switch("6,0", turn % 2 == 0)
            run(40)
            delays.append(keyboard.usb.reports[-1].ms - traces[1].events[-1][0])
        assert len(keyboard.usb.reports.keyboard()) >= EVENTS
    return {"median_ms": median(delays), "worst_ms": max(delays)}
