"""Plays Mines through `kmk-mines run`, seeing only what that prints, and never guessing."""

import json
import subprocess
import sys

from tests.fairness.referee import certainly_safe


class Bot:
    def __init__(self, folder, *options):
        self.reports = []
        self._log = folder / "console.txt"
        command = [
            sys.executable,
            "-m",
            "kmk_mines_desktop",
            "run",
            "-",
            "--json",
            *map(str, options),
        ]
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [*command, "--set", "MINES_IDLE_SECONDS=1"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd=folder,
            )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._process.communicate()

    @property
    def console(self):
        return self._log.read_text()

    def do(self, *steps):
        print(*steps, "show", sep="\n", file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        assert line, self.console
        view = json.loads(line)
        self.reports += view["host"]
        return view

    def start(self):
        return self.do("wait 1200", "hold HYPR 1100", "wait 400")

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
