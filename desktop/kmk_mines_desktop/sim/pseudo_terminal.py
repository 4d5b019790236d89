"""`play --serial`: the simulated keyboard's USB console, as a port that other programs can open."""

import contextlib
import os
import select
from pathlib import Path

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.parts.usb import CONSOLE_BUFFER, Host


class PseudoTerminal:
    def __init__(self, link: Path) -> None:
        if not hasattr(os, "openpty"):
            raise UserError("--serial needs Linux or macOS")
        import tty  # Which Windows lacks.

        if link.is_symlink() and (link.is_char_device() or not link.exists()):
            link.unlink()  # An earlier run was killed.
        if link.exists():
            raise UserError(f"--serial: {link} exists. Name a path where the link can be made")
        self._link = link
        self._port, far_end = os.openpty()
        self._far_name = os.ttyname(far_end)
        tty.setraw(far_end)
        os.close(far_end)
        os.set_blocking(self._port, False)
        link.symlink_to(self._far_name)
        self._unsent = bytearray()
        self._events = select.poll()
        self._events.register(self._port, select.POLLIN)

    def write(self, data: bytes) -> None:
        self._unsent += data

    def exchange(self, host: Host) -> None:
        host.terminal_answers = False  # That is up to the program at the other end.
        host.terminal_open = not any(kinds & select.POLLHUP for _, kinds in self._events.poll(0))
        with contextlib.suppress(OSError):  # There is nothing to read, or nobody to read from.
            host.typed += os.read(self._port, max(0, CONSOLE_BUFFER - len(host.typed)))
        if host.terminal_open:
            with contextlib.suppress(OSError):
                del self._unsent[: os.write(self._port, self._unsent)]
        else:
            self._unsent.clear()
        host.terminal_reads = not self._unsent

    def close(self) -> None:
        if self._link.is_symlink() and os.readlink(self._link) == self._far_name:
            self._link.unlink()
        os.close(self._port)
