"""Keeps a keyboard attached through unplugging, reloads and resets."""

import time
from collections.abc import Callable
from typing import Protocol

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.watch import advice
from kmk_mines_desktop.watch.description import Description
from kmk_mines_desktop.watch.remote import Remote

_RETRY_SECONDS = 0.5  # Long enough, too, for the keyboard to notice that the port was closed.
_PATIENCE_SECONDS = 2.5
_LOADING_SECONDS = 8  # From sources, a start takes several.
_FRESH_SECONDS = 0.25  # After a longer pause here, the code may have ended since it wrote.
_WISH_SECONDS = 2
_BYTES_A_POLL = 1 << 16


class Port(Protocol):
    """It never blocks, and raises OSError when the keyboard has gone."""

    def read(self, size: int, /) -> bytes: ...

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


class Connection:
    def __init__(
        self, open_port: Callable[[], Port], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.remote = Remote()
        self.clock = clock
        self._open_port = open_port
        self._port: Port | None = None
        self._port_trouble = advice.LISTENING
        self._has_tried_twice = self._has_answered = False
        self._wish = ("", 0.0)
        self._changed_at = self._polled_at = float("-inf")  # The port's opening or closing.

    @property
    def keyboard(self) -> Description | None:
        """None unless it is answering."""
        return self.remote.description if self._is_answering() else None

    def wish(self, word: str) -> None:
        """It goes with the next answer."""
        self._wish = word, self.clock()

    def poll(self, standing_word: str) -> None:
        now, self.remote.events = self.clock(), []
        is_fresh, self._polled_at = now - self._polled_at < _FRESH_SECONDS, now
        if self._port:
            try:
                self._talk(self._port, standing_word, is_fresh)
            except OSError:
                self._has_tried_twice = self._has_answered = False
                self.close()
        elif now - self._changed_at >= _RETRY_SECONDS:
            self._changed_at = now
            try:
                self._port = self._open_port()
            except UserError as error:
                self._port_trouble = str(error)

    def close(self) -> None:
        port, self._port, self._changed_at = self._port, None, self.clock()
        self.remote, self._port_trouble = Remote(), advice.LISTENING
        if port:
            port.close()

    def trouble(self) -> str:
        """Why there is no keyboard to show, with the fix. Empty if there is one."""
        remote = self.remote
        if not self._port:
            return self._port_trouble
        if remote.other_format is not None:
            return advice.other_format(remote.other_format)
        if self._is_answering():
            return "" if remote.description else advice.LISTENING
        if remote.has_ended:
            return advice.CODE_HAS_ENDED
        if remote.has_greeted or self._has_answered:
            return advice.FELL_SILENT
        if not (self._has_tried_twice and self._has_waited()):
            return advice.LISTENING
        return advice.OLDER_MODULE if remote.has_an_older_module else advice.NO_MODULE

    def _talk(self, port: Port, word: str, is_fresh: bool) -> None:
        remote, now = self.remote, self.clock()
        remote.hear(port.read(_BYTES_A_POLL), now)
        wish, wished_at = self._wish
        is_wished = wish and now - wished_at < _WISH_SECONDS
        if is_fresh and (data := remote.answer(wish if is_wished else word)):
            port.write(data)
            self._wish = ("", 0.0)
        if self.keyboard:
            self._has_tried_twice, self._has_answered = False, True
        elif self._has_waited() and not (self._may_be_loading() or self._has_tried_twice):
            # The keyboard greets a port only when it opens, and that may have been missed.
            self._has_tried_twice = True
            self.close()
            self.remote.has_an_older_module = remote.has_an_older_module
            self.remote.has_ended, self.remote.messages = remote.has_ended, remote.messages

    def _is_answering(self) -> bool:
        remote = self.remote
        return remote.has_greeted and self.clock() - remote.heard_at < _PATIENCE_SECONDS

    def _may_be_loading(self) -> bool:
        """Closing the port would hide the game that it is starting."""
        remote = self.remote
        return remote.has_greeted and self.clock() - remote.heard_at < _LOADING_SECONDS

    def _has_waited(self) -> bool:
        return self.clock() - self._changed_at >= _PATIENCE_SECONDS
