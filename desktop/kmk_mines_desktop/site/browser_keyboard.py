"""The site's simulated keyboard: a shipped board on the stand-in, with its save in the browser."""

import base64
from collections.abc import Callable
from typing import Any

from kmk_mines_desktop.paths import STAND_IN
from kmk_mines_desktop.run.nvm_file import NvmFile
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.kmk_source import KmkSource
from kmk_mines_desktop.sim.simulator import NVM_BYTES, Setup, Simulator
from kmk_mines_desktop.web.computer import Computer
from kmk_mines_desktop.web.play_page import PlayPage

Post = Callable[[dict[str, Any]], None]


class BrowserKeyboard(PlayPage):
    def __init__(self, board: str, seed: int | None, save: str | None, post: Post) -> None:
        computer, nvm = Computer(), _StoredNvm(save, post)
        drive = Drive.shipped(KmkSource(STAND_IN))
        setup = Setup(drive, seed=seed, settings={"MINES_BOARD": board}, nvm=nvm.memory)
        super().__init__(Simulator(setup, computer.take_console), computer, nvm)

    def catch_up(self, has_visitors: bool = True) -> None:
        """A page that closes ends its worker at once, so no save may ever be pending."""
        super().catch_up(has_visitors)
        probe.finish_saving(self.simulator.usb)
        self._nvm.save()


class _StoredNvm(NvmFile):
    """The page does the storing, as base64, since a worker has no `localStorage`."""

    def __init__(self, stored: str | None, post: Post) -> None:
        self._post = post
        self._stored = b""
        super().__init__(None)
        try:
            memory = self.memory if stored is None else base64.b64decode(stored, validate=True)
        except ValueError:
            memory = b""
        if len(memory) == NVM_BYTES:
            self.memory[:] = memory
        else:
            post({"damaged": stored})
        self._stored = bytes(self.memory)

    def save(self) -> None:
        if self._stored and self.memory != self._stored:
            self._stored = bytes(self.memory)
            self._post({"save": base64.b64encode(self._stored).decode()})
