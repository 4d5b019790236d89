"""Puts a simulated keyboard behind the Web Serial port of fake_serial.js."""

from pathlib import Path

from tests.watch.watcher import DeskPort

FAKE_SERIAL = Path(__file__).with_name("fake_serial.js")
TURN_MS = 10  # The keyboard's clock follows the page's turns, so a slow machine slows both.


def attach(desk):
    port = DeskPort(desk)

    def exchange(is_open, written):
        if is_open != port.host.terminal_open:
            (port.open if is_open else port.close)()
        port.write(bytes(written))
        port.run(TURN_MS)
        return list(port.read(0)) if is_open else []

    def prepare(page):
        page.expose_function("exchange", exchange)
        page.add_init_script(f"{{{FAKE_SERIAL.read_text()}}}")

    return port, prepare
