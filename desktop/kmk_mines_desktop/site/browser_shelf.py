"""The results in the browser's storage. The page does the storing, since a worker cannot."""

from collections.abc import Callable
from typing import Any

from kmk_mines_desktop.monitor.shelf import Shelf


class BrowserShelf(Shelf):
    def __init__(self, post: Callable[[dict[str, Any]], None]) -> None:
        super().__init__()
        self._post = post

    def take(self, stored: str | None) -> None:
        """What the storage holds as the page opens, and after another tab has written."""
        self._content = stored

    def write(self, text: str) -> None:
        super().write(text)
        self._post({"results": text})

    def set_aside(self) -> None:
        self._post({"damaged results": self._content})
        super().set_aside()
