"""The page of `kmk-mines play`, with its options and its serial port."""

from pathlib import Path

import click

from kmk_mines_desktop.monitor.companion import Companion
from kmk_mines_desktop.run.launch import Options, launch
from kmk_mines_desktop.run.nvm_file import NvmFile
from kmk_mines_desktop.sim.pseudo_terminal import PseudoTerminal
from kmk_mines_desktop.web.computer import Computer
from kmk_mines_desktop.web.play_page import PlayPage

_NOTICE_MS = 150  # For the keyboard to see that its terminal has gone.


class LiveKeyboard(PlayPage):
    def __init__(
        self,
        options: Options,
        serial: Path | None = None,
        nvm: NvmFile | None = None,
        companion: Companion | None = None,
    ) -> None:
        self.computer = Computer()
        self._port: PseudoTerminal | None = None
        simulator, nvm = launch(options, self._take_console, nvm)
        super().__init__(simulator, self.computer, nvm, companion)
        if serial:
            self._port = PseudoTerminal(serial)
            simulator.host.terminal_open = False
            simulator.wait(_NOTICE_MS)

    def catch_up(self, has_visitors: bool = True) -> None:
        super().catch_up(has_visitors or bool(self._port))
        if self._port and not self.failure:
            self._port.exchange(self.simulator.host)

    def close(self) -> None:
        try:
            super().close()
            if self.failure:  # No page is left to say that the last save was not written.
                click.echo(f"kmk-mines: {self.failure}", err=True)
        finally:
            if self._port:
                self._port.close()

    def _take_console(self, data: bytes) -> None:
        (self._port.write if self._port else self.computer.take_console)(data)
