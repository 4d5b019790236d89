"""Finds a keyboard's serial port, and opens it."""

import errno
import os
import sys
from pathlib import Path

import click
import serial
from adafruit_board_toolkit import circuitpython_serial

from kmk_mines_desktop.drive.mounts import mounted_drives
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.watch import advice

_BAUD = 115_200  # USB ignores it, but closing a port at 1200 would start the bootloader.
_IN_USE = (errno.EBUSY, errno.EAGAIN, errno.EWOULDBLOCK)


class PortFinder:
    """It keeps to one keyboard, whose port may have another name after a replug."""

    def __init__(self, device: str | None) -> None:
        self._device = device
        self._identity: str | None = None

    def ask_if_several(self) -> None:
        ports = [] if self._device else circuitpython_serial.repl_comports()
        if len(ports) > 1:
            for number, port in enumerate(ports, 1):
                click.echo(f"{number}. {port.device}: {port.product or port.description}")
            try:
                number = click.prompt("Which is the keyboard", type=click.IntRange(1, len(ports)))
            except click.Abort:
                raise UserError(advice.several([port.device for port in ports])) from None
            self._identity = ports[number - 1].serial_number or ports[number - 1].device

    def open(self) -> serial.Serial:
        """A UserError gives the cause and the fix."""
        device = self._device or self._find()
        try:
            return serial.Serial(device, _BAUD, timeout=0, write_timeout=0, exclusive=True)
        except (OSError, ValueError) as error:
            raise UserError(_explain(device, error)) from None

    def _find(self) -> str:
        ports = {
            p.serial_number or p.device: p.device for p in circuitpython_serial.repl_comports()
        }
        if self._identity in ports:
            return str(ports[self._identity])
        if not ports:
            is_plugged_in = circuitpython_serial.data_comports() or mounted_drives()
            raise UserError(advice.NO_CONSOLE if is_plugged_in else advice.NO_KEYBOARD)
        if self._identity:
            raise UserError(advice.ANOTHER_BOARD)
        if len(ports) > 1:
            raise UserError(advice.several(list(ports.values())))
        [(self._identity, device)] = ports.items()
        return str(device)


def _explain(device: str, error: Exception) -> str:
    number = getattr(error, "errno", None)
    # Windows has no permissions for a port, and pyserial gives its errors only as text.
    if number in _IN_USE or sys.platform == "win32" and "PermissionError" in str(error):
        return advice.in_use(device)
    if number in (errno.EACCES, errno.EPERM):
        return advice.no_permission(device, _group_of(device))
    if number == errno.ENOENT or "FileNotFoundError" in str(error):
        return advice.missing(device)
    return advice.not_a_port(device, os.strerror(number) if number else str(error))


def _group_of(device: str) -> str:
    try:
        return Path(device).group()
    except (OSError, KeyError, NotImplementedError):
        return "dialout"
