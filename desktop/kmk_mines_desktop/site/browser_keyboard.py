"""The site's simulated keyboard: a shipped board on the stand-in, with its save in the browser."""

import base64
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from kmk_mines.shared.save import Region
from kmk_mines_desktop.monitor.companion import Companion
from kmk_mines_desktop.paths import STAND_IN
from kmk_mines_desktop.run.nvm_file import NvmFile
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.kmk_source import KmkSource
from kmk_mines_desktop.sim.simulator import NVM_BYTES, Setup, Simulator
from kmk_mines_desktop.web.computer import Computer
from kmk_mines_desktop.web.play_page import PlayPage

Post = Callable[[dict[str, Any]], None]
_COUNTS = (0, 1, 13, 14)  # The fields that add up: wins, losses, and Mined Out's runs and wins.


class BrowserKeyboard(PlayPage):
    _nvm: "_StoredNvm"

    def __init__(
        self, board: str, seed: int | None, save: str | None, post: Post, companion: Companion
    ) -> None:
        computer, nvm = Computer(), _StoredNvm(save, post)
        drive = Drive.shipped(KmkSource(STAND_IN))
        setup = Setup(drive, seed=seed, settings={"MINES_BOARD": board}, nvm=nvm.memory)
        super().__init__(Simulator(setup, computer.take_console), computer, nvm, companion)

    def catch_up(self, has_visitors: bool = True) -> None:
        """A page that closes ends its worker at once, so no save may ever be pending."""
        super().catch_up(has_visitors)
        probe.finish_saving(self.simulator.usb)
        self._nvm.save()

    def take_anothers_save(self, stored: str | None) -> None:
        """Another tab has saved. What it changed joins the stats here, so that neither is lost."""
        facts = probe.read_facts(self.simulator.usb)
        region = Region(self._nvm.memory, facts.settings["save_offset"] if facts else 0)
        earlier = region.read() or ()
        if not self._nvm.take(stored):
            return
        ours = probe.find_saved_fields(self.simulator.usb)
        theirs = region.read() or ()
        for field, (was, now) in enumerate(zip_longest(earlier, theirs, fillvalue=0)):
            if now != was and field < len(ours):
                added = max(0, min(ours[field] + now - was, 0xFFFF))
                ours[field] = added if field in _COUNTS else now


class _StoredNvm(NvmFile):
    """The page does the storing, as base64, since a worker has no `localStorage`."""

    def __init__(self, stored: str | None, post: Post) -> None:
        self._post = post
        self._stored = b""
        super().__init__(None)
        if stored is not None and not self.take(stored):
            post({"damaged save": stored})
        self._stored = bytes(self.memory)

    def take(self, stored: str | None) -> bool:
        """Return whether it is whole."""
        try:
            memory = base64.b64decode(stored or "", validate=True)
        except ValueError:
            return False
        if len(memory) == NVM_BYTES:
            self.memory[:] = self._stored = memory
        return len(memory) == NVM_BYTES

    def save(self) -> None:
        if self._stored and self.memory != self._stored:
            self._stored = bytes(self.memory)
            self._post({"save": base64.b64encode(self._stored).decode()})
