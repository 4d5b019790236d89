"""What the server needs of whatever it shows, and what every open page has in common."""

import json
from typing import Any, Protocol


class BadMessage(Exception):
    pass


class Shown(Protocol):
    def catch_up(self, has_visitors: bool) -> None:
        """Called for each frame, whether or not a page is open."""

    def state(self) -> dict[str, Any]:
        """Each name has a handler in the page."""

    def receive(self, visitor: "Visitor", message: object) -> None:
        """Raises BadMessage if it is none of this page's."""

    def forget(self, visitor: "Visitor") -> None: ...

    def close(self) -> None: ...


class Visitor:
    """One open page. It is sent only what has changed."""

    def __init__(self, shown: Shown) -> None:
        self._shown = shown
        self._known: dict[str, Any] = {}

    def news(self) -> dict[str, Any]:
        state = self._shown.state()
        if state.get("board") != self._known.get("board"):  # The page then makes its keys anew.
            self._known = {}
        news = {name: value for name, value in state.items() if self._known.get(name) != value}
        self._known = state
        return news

    def receive(self, text: str) -> None:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            raise BadMessage("not JSON") from None
        self._shown.receive(self, message)

    def leave(self) -> None:
        self._shown.forget(self)
