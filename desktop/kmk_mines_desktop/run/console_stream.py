"""Passes the keyboard's serial console on to standard error."""

import os
import sys

from kmk_mines_desktop.circuitpy.console_codes import QUESTION

_ESCAPE = b"\x1b"


class ConsoleStream:
    def __init__(self) -> None:
        # The console's picture clears the screen, which would wipe out what `show` has printed.
        try:
            self._drops_picture = os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
        except (OSError, ValueError):
            self._drops_picture = False

    def write(self, data: bytes) -> None:
        data = data.replace(QUESTION, b"")
        if data and not (self._drops_picture and data.startswith(_ESCAPE)):
            sys.stderr.buffer.write(data)
            sys.stderr.buffer.flush()
