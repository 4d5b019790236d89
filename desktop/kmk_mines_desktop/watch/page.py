"""The `watch` page's side of the server."""

from collections.abc import Callable
from typing import Any

from kmk_mines_desktop.monitor.companion import Companion
from kmk_mines_desktop.monitor.faces import Faces
from kmk_mines_desktop.own_command import as_typed
from kmk_mines_desktop.watch import advice, scene
from kmk_mines_desktop.watch.connection import Connection
from kmk_mines_desktop.watch.view import follow, look
from kmk_mines_desktop.web.visitor import BadMessage, Visitor

_GRACE_SECONDS = 0.8  # So that reloading the page does not hide the game.
_DEALING_SECONDS = 3  # For today's board to show, while the keyboard answers.


class WatchPage:
    def __init__(
        self,
        connection: Connection,
        tell: Callable[[str], None],
        companion: Companion | None = None,
    ) -> None:
        """`tell` gets each new trouble, for somebody who has only the terminal in view."""
        self.connection = connection
        self.companion = companion or Companion()
        self._tell = tell
        self._faces = Faces()
        self._view = look(connection, self._faces)
        self._in_view: dict[Visitor, bool] = {}
        self._seen_at = float("-inf")
        self._asked_at: float | None = None  # For today's board, which has yet to show.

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
        follow(self.companion, self.connection, self._view)
        if self.companion.shows_a_days_board or self._view.trouble:
            self._asked_at = None

    def state(self) -> dict[str, Any]:
        view, companion = self._view, self.companion
        comment = companion.comment(scene.read(view), view.control_keys(companion.words))
        return {
            **scene.draw(view),
            **companion.state(comment),
            "screen": view.screen,
            "advice": as_typed(view.advice("Press Play", companion.words)),
            "headline": comment.headline,
            "help": comment.help,
            "notice": as_typed(self._about_today()),
            "messages": list(self.connection.remote.messages),
        }

    def receive(self, visitor: Visitor, message: object) -> None:
        match message:
            case {"visible": bool(is_visible)}:
                self._in_view[visitor] = is_visible
            case {"button": "play" | "hide" as word}:
                self._in_view[visitor] = True
                self._asked_at = None
                self.connection.wish(word)
            case {"button": "today"}:
                self._in_view[visitor] = True
                self._asked_at = self.connection.clock()
                self.connection.wish(f"today {self.companion.ask_for_today()}")
            case _:
                raise BadMessage("not a button")

    def forget(self, visitor: Visitor) -> None:
        self._in_view.pop(visitor, None)

    def close(self) -> None:
        self.connection.close()

    def _about_today(self) -> str:
        keyboard = self.connection.keyboard
        if self._asked_at is None or not keyboard or keyboard.shortage:
            return ""
        is_late = self.connection.remote.heard_at - self._asked_at > _DEALING_SECONDS
        return advice.NO_BOARD_TODAY * is_late
