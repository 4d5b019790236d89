"""Finding and opening the port. The only real ports here are pseudo-terminals of the test's own."""

import errno
import io
from types import SimpleNamespace

import pytest
import serial
from adafruit_board_toolkit import circuitpython_serial

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.parts.usb import Host
from kmk_mines_desktop.sim.pseudo_terminal import PseudoTerminal
from kmk_mines_desktop.watch import port
from kmk_mines_desktop.watch.port import PortFinder


@pytest.fixture
def boards(monkeypatch):
    listed = []
    monkeypatch.setattr(circuitpython_serial, "comports", lambda: listed)
    monkeypatch.setattr(port, "mounted_drives", list)
    monkeypatch.setattr(serial, "Serial", lambda device, *_, **options: device)
    return listed


def board(device, number, interface="CircuitPython CDC control"):
    return SimpleNamespace(device=device, serial_number=number, interface=interface, product="Pico")


def test_it_waits_for_a_keyboard_and_follows_it_to_another_port(boards):
    finder = PortFinder(None)
    with pytest.raises(UserError, match="Waiting for a keyboard"):
        finder.open()
    boards[:] = [board("data", "A", "CircuitPython CDC2 control")]
    with pytest.raises(UserError, match="console is switched off.*kmk-mines doctor"):
        finder.open()
    boards.append(board("first", "A"))
    assert finder.open() == "first"
    boards[:] = [board("first", "B"), board("second", "A")]
    assert finder.open() == "second"


def test_it_asks_which_of_several(boards, monkeypatch):
    boards[:] = [board("first", "A"), board("second", "B")]
    monkeypatch.setattr("sys.stdin", io.StringIO("2\n"))
    finder = PortFinder(None)
    finder.ask_if_several()
    assert finder.open() == "second"
    with pytest.raises(UserError, match="first, second.*--device"):
        PortFinder(None).ask_if_several()


def test_a_port_that_is_forbidden_names_the_group(monkeypatch, tmp_path):
    def refuse(*arguments, **options):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "Serial", refuse)
    with pytest.raises(UserError, match="no permission.*usermod -aG dialout"):
        PortFinder(str(tmp_path / "port")).open()


def test_a_port_that_is_missing_in_use_or_no_port_is_explained(tmp_path):
    link, host = tmp_path / "port", Host()
    with pytest.raises(UserError, match="not there"):
        PortFinder(str(link)).open()
    terminal = PseudoTerminal(link)
    with PortFinder(str(link)).open():
        terminal.exchange(host)
        assert host.terminal_open
        with pytest.raises(UserError, match="in use by another program"):
            PortFinder(str(link)).open()
    terminal.exchange(host)
    terminal.close()
    assert not host.terminal_open and not link.is_symlink()
    link.write_text("mine")
    with pytest.raises(UserError, match="cannot be opened as a serial port"):
        PortFinder(str(link)).open()
    with pytest.raises(UserError, match="exists"):
        PseudoTerminal(link)
    assert link.read_text() == "mine"
