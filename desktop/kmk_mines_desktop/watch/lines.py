"""The bytes on the keyboard's console, in both directions. docs/watch.md has the format."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kmk_mines_desktop.circuitpy.console_codes import GREETING

FORMAT = 1
_LONGEST_LINE = 1024
_TERMINAL_CODES = re.compile(r"\x1b\][^\x1b]*(?:\x1b\\)?|\x1b\[[0-?]*[@-~]|[\x00-\x1f\x7f-\x9f]")
_OURS = re.compile(r"@m ([a-z]+) ?(.*)")


class Line(NamedTuple):
    kind: str  # "greeting", "text" for what the keyboard has printed, or a word of the format.
    rest: str = ""


class LineReader:
    def __init__(self) -> None:
        self._unfinished = b""

    @property
    def unfinished(self) -> bytes:
        return self._unfinished

    def feed(self, data: bytes) -> Iterator[Line]:
        *pieces, last = re.split(b"(\n|" + re.escape(GREETING) + b")", self._unfinished + data)
        self._unfinished = last[-_LONGEST_LINE:]
        for piece, end in zip(pieces[::2], pieces[1::2], strict=True):
            if end == GREETING:
                yield Line("greeting")
                continue
            text = _TERMINAL_CODES.sub("", piece[-_LONGEST_LINE:].decode(errors="replace"))
            ours = _OURS.search(text)  # The keymap may have left a line of its own unfinished.
            yield Line(*ours.groups()) if ours else Line("text", text)


def answer(word: str) -> bytes:
    """To a REPL this would be a comment, and one that is never entered."""
    return f"#mines {word};".encode()
