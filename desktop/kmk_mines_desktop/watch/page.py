"""The `watch` page's side of the server."""

from collections.abc import Callable
from typing import Any

from kmk_mines_desktop.own_command import as_typed
from kmk_mines_desktop.watch import scene
from kmk_mines_desktop.watch.connection import Connection
from kmk_mines_desktop.watch.faces import Faces
from kmk_mines_desktop.watch.view import look
from kmk_mines_desktop.web.visitor import BadMessage, Visitor

_GRACE_SECONDS = 0.8  # So that reloading the page does not hide the game.


class WatchPage:
    def __init__(self, connection: Connection, tell: Callable[[str], None]) -> None:
        """`tell` gets each new trouble, for somebody who has only the terminal in view."""
        self.connection = connection
        self._tell = tell
        self._faces = Faces()
        self._view = look(connection, self._faces)
        self._in_view: dict[Visitor, bool] = {}
        self._seen_at = float("-inf")

    def is_seen(self) -> bool:
        """A tab in the background shows nothing, and the keyboard would seem dead."""
        now = self.connection.clock()
        if any(self._in_view.values()):
            self._seen_at = now
        return now - self._seen_at < _GRACE_SECONDS

    def catch_up(self, has_visitors: bool) -> None:
        self.connection.poll("seen" if self.is_seen() else "unseen")
        earlier, self._view = self._view, look(self.connection, self._faces)
        if self._view.trouble != earlier.trouble:
            self._tell(self._view.trouble or "The keyboard is attached.")

    def state(self) -> dict[str, Any]:
        view = self._view
        return scene.draw(view) | {
            "screen": view.screen,
            "advice": as_typed(view.advice("Press Play", ", or press Hide here")),
            "messages": list(self.connection.remote.messages),
        }

    def receive(self, visitor: Visitor, message: object) -> None:
        match message:
            case {"visible": bool(is_visible)}:
                self._in_view[visitor] = is_visible
            case {"button": "play" | "hide" as word}:
                self._in_view[visitor] = True
                self.connection.wish(word)
            case _:
                raise BadMessage("not a button")

    def forget(self, visitor: Visitor) -> None:
        self._in_view.pop(visitor, None)

    def close(self) -> None:
        self.connection.close()
