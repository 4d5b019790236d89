"""A Web Serial port as `watch` expects one. The page holds the port, and tells what happens."""

from collections.abc import Callable
from typing import Any

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.watch import advice

_NOT_CHOSEN = "Plug in a keyboard that has Mines, press Connect, and choose it from the list."
_UNPLUGGED = "Waiting for the keyboard to come back. If it has, press Connect and choose it again."
_REFUSED = (
    "The port cannot be opened ({}). Close any program that uses it: a serial terminal, Mu, Thonny "
    "or this page in another tab. On Linux, you must be in the port's group, usually dialout."
)


class BrowserPort:
    def __init__(self, post: Callable[[dict[str, Any]], None]) -> None:
        self._post = post
        self._trouble = _NOT_CHOSEN  # Empty while the page has the port open.
        self._unread: bytearray | None = None  # Only between `open` and `close`.

    def take(self, event: object) -> None:
        match event:
            case {"data": list(data)} if self._unread is not None:
                self._unread += bytes(data)
            case {"refused": str(cause)}:
                self._end(_REFUSED.format(cause.rstrip(".")))
            case "chosen":
                self._end(advice.LISTENING)
            case "lost":
                self._end(_UNPLUGGED)
            case "opened":
                self._trouble = ""

    def open(self) -> "BrowserPort":
        """Opening takes the page a moment, so it is a later call that succeeds.

        What came before it is dropped: an answer to an old line could open the REPL.
        """
        if self._trouble:
            self._post({"port": "open"})
            raise UserError(self._trouble)
        self._unread = bytearray()
        return self

    def read(self, size: int, /) -> bytes:
        if self._unread is None:
            raise OSError(self._trouble)
        data, self._unread = bytes(self._unread[:size]), self._unread[size:]
        return data

    def write(self, data: bytes, /) -> None:
        self._post({"write": list(data)})

    def close(self) -> None:
        if self._unread is not None:  # Otherwise the page has closed it already.
            self._end(advice.LISTENING)
            self._post({"port": "close"})

    def _end(self, trouble: str) -> None:
        self._trouble, self._unread = trouble, None
