"""The program behind the site's setup.html: `setup`, with the page's port and the page's drive."""

import base64
import json
from collections.abc import Callable
from typing import Any

from kmk_mines_desktop.drive.payload import LAYOUT_FILE
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.setup.destination import checksum_of
from kmk_mines_desktop.setup.page import SetupPage
from kmk_mines_desktop.setup.saving import MountedDrive
from kmk_mines_desktop.site.browser_port import BrowserPort
from kmk_mines_desktop.site.installer import snapshot
from kmk_mines_desktop.site.installer.words import for_the_page
from kmk_mines_desktop.watch.connection import Connection
from kmk_mines_desktop.web.visitor import Visitor

Post = Callable[[dict[str, Any]], None]


class ChosenDrive:
    """A save takes three turns: the page reads the drive anew, this plans, and the page writes."""

    name: str
    _copy: Volume
    _text: str
    _on_saved: Callable[[list[str]], None]
    _on_failed: Callable[[str], None]
    _notes: list[str]

    def __init__(self, post: Post) -> None:
        self._post = post

    def take(self, drive: dict[str, Any]) -> None:
        self._copy = snapshot.unpack(drive)
        self.name = self._copy.root.name

    def is_the_keyboards(self, checksum: int) -> bool:
        return checksum_of(self._copy.read) == checksum

    def save(
        self, text: str, on_saved: Callable[[list[str]], None], on_failed: Callable[[str], None]
    ) -> None:
        self._text, self._on_saved, self._on_failed = text, on_saved, on_failed
        self._post({"saving": True})

    def plan_the_save(self, drive: dict[str, Any]) -> None:
        """It saves on the copy as the command would, and gives the page the files that differ."""
        checksum = checksum_of(self._copy.read)
        self.take(drive)
        if not self.is_the_keyboards(checksum):
            self._on_failed(f"{self.name} is now another drive, or its keymap has changed")
            return
        before = self._copy.files_in(".")

        def pass_on(notes: list[str]) -> None:
            self._notes, after = notes, self._copy.files_in(".")
            changed = [name for name in after if after[name] != before.get(name)]
            changed.sort(key=lambda name: name.lower() == LAYOUT_FILE)  # Its backup goes first.
            encoded = {name: base64.b64encode(after[name]).decode() for name in changed}
            self._post({"changes": [{"path": n, "content": text} for n, text in encoded.items()]})

        MountedDrive(self._copy.root).save(self._text, pass_on, self._on_failed)

    def end_the_save(self, failure: str | None) -> None:
        if failure:
            self._on_failed(failure)
        else:
            self._on_saved(self._notes)


class _SitePage(SetupPage):
    def state(self) -> dict[str, Any]:
        state = super().state()
        return state | {part: for_the_page(state[part]) for part in ("advice", "notice")}


class Worker:
    def __init__(self, post_text: Callable[[str], None]) -> None:
        self._post_text = post_text
        self._port, self._drive = BrowserPort(self._post), ChosenDrive(self._post)
        self._page = _SitePage(Connection(self._port.open), lambda trouble: None, self._drive)
        self._visitor = Visitor(self._page)

    def receive(self, text: str) -> None:
        """The first message is a drive."""
        match json.loads(text):
            case {"drive": drive}:
                self._drive.take(drive)
            case {"save_on": drive}:
                self._drive.plan_the_save(drive)
            case {"save_ended": failure}:
                self._drive.end_the_save(failure)
            case {"port": event}:
                self._port.take(event)
            case {"message": message}:
                self._page.receive(self._visitor, message)

    def frame(self) -> None:
        self._page.catch_up(True)
        if news := self._visitor.news():
            self._post({"news": news})

    def _post(self, message: dict[str, Any]) -> None:
        self._post_text(json.dumps(message))
