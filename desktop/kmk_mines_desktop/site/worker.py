"""Runs in the browser, in place of the server. worker.js passes it each message and each frame."""

import json
from collections.abc import Callable
from typing import Any

from kmk_mines_desktop.monitor.companion import Companion
from kmk_mines_desktop.site.browser_keyboard import BrowserKeyboard
from kmk_mines_desktop.site.browser_port import BrowserPort
from kmk_mines_desktop.site.browser_shelf import BrowserShelf
from kmk_mines_desktop.watch.connection import Connection
from kmk_mines_desktop.watch.page import WatchPage
from kmk_mines_desktop.web.visitor import Shown, Visitor


class Worker:
    def __init__(self, post_text: Callable[[str], None]) -> None:
        self._post_text = post_text
        self._port = BrowserPort(self._post)
        self._page: tuple[Shown, Visitor] | None = None
        self._shelf = BrowserShelf(self._post)
        self._companion = Companion(self._shelf)
        self._is_visible = True

    def receive(self, text: str) -> None:
        match json.loads(text):
            case {"play": {"board": board, "seed": seed, "save": save}}:
                self._companion = Companion(self._shelf)
                self._show(BrowserKeyboard(board, seed, save, self._post, self._companion))
            case {"watch": True}:
                connection = Connection(self._port.open)
                self._show(WatchPage(connection, lambda trouble: None, self._companion))
            case {"results": stored}:
                self._shelf.take(stored)
                self._companion.journal.read()
            case {"save": stored} if self._page and isinstance(self._page[0], BrowserKeyboard):
                self._page[0].take_anothers_save(stored)
            case {"port": event}:
                self._port.take(event)
            case {"visible": is_visible}:
                self._is_visible = is_visible
            case {"message": message} if self._page:
                shown, visitor = self._page
                shown.receive(visitor, message)

    def frame(self) -> None:
        if self._page:
            shown, visitor = self._page
            shown.catch_up(self._is_visible)
            if news := visitor.news():
                self._post({"news": news})

    def _show(self, shown: Shown) -> None:
        self._page = shown, Visitor(shown)

    def _post(self, message: dict[str, Any]) -> None:
        self._post_text(json.dumps(message))
