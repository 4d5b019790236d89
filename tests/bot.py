"""Plays Mines by the steps of `kmk-mines run`, seeing only its reports, and never guessing.

It runs in the test's own process: a new one would spend two seconds on compiling.
"""

from kmk_mines_desktop import cli
from kmk_mines_desktop.run.launch import Options, launch
from kmk_mines_desktop.run.script import Player
from kmk_mines_desktop.show.report import take_report
from kmk_mines_desktop.sim import probe
from tests.desk import HYPER_START
from tests.fairness.referee import certainly_safe


class Bot:
    def __init__(self, *options):
        self.reports = []
        self._printed = bytearray()
        arguments = ["-", *map(str, options), "--set", "MINES_IDLE_SECONDS=1"]
        parsed = cli.run.make_context("run", arguments).params
        del parsed["file"], parsed["as_json"]
        self._simulator = launch(Options(**parsed), self._printed.extend)[0]

    @property
    def console(self):
        return self._printed.decode()

    def do(self, *steps):
        Player(self._simulator, lambda: None).play(steps)
        view = take_report(self._simulator)
        self.reports += view["host"]
        return view

    def start(self):
        self.do("wait 1200", "hold HYPR 1100")
        assert self.reports[-len(HYPER_START) :] == HYPER_START
        del self.reports[-len(HYPER_START) :]
        return self.do("wait 400")

    def press_play(self):
        probe.request_start(self._simulator.usb)
        return self.do("wait 400")

    def clear_the_board(self, first="4,1"):
        view = self.do()
        count, columns = int(view["controls"]["counter"]), len(view["rows"][0])
        taps = [first]
        while view["controls"]["new"] != "Next":
            assert taps, "a guess would be needed:\n" + "\n".join(view["rows"])
            assert view["controls"]["level"] != "Boom"
            view = self.do(*(f"hold {cell} 5" for cell in taps), "wait 30")
            while view["rows"] != (view := self.do("wait 90"))["rows"]:
                pass
            safe = certainly_safe(view["rows"], count)
            taps = [f"{cell % columns},{cell // columns}" for cell in sorted(safe)]
        return view
