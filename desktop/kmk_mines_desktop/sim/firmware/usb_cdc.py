from kmk_mines_desktop.sim.chip import running
from kmk_mines_desktop.sim.parts.usb import CONSOLE_BUFFER, Host


class Serial:
    """The console. A read takes what is there, and never waits."""

    def __init__(self) -> None:
        self._chip = running()
        self._host = self._chip.host or Host()

    @property
    def in_waiting(self) -> int:
        return len(self._host.typed)

    @property
    def out_waiting(self) -> int:
        return min(len(self._host.unread), CONSOLE_BUFFER)

    @property
    def connected(self) -> bool:
        return self._chip.has_terminal

    def write(self, data: bytes) -> int:
        self._chip.console(bytes(data))
        return len(data)

    def read(self, count: int = 1) -> bytes:
        data = bytes(self._host.typed[:count])
        del self._host.typed[:count]
        return data

    def readinto(self, buffer: bytearray) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def reset_input_buffer(self) -> None:
        self._host.typed.clear()

    def readline(self, count: int = -1) -> bytes:
        return self.read(self._host.typed.find(b"\n") + 1 or self.in_waiting)


class _UnusedPort(Serial):
    connected = False

    def __init__(self) -> None:
        self._host = Host()

    def write(self, data: bytes) -> int:
        return 0


def enable(*, console: bool = True, data: bool = False) -> None:
    options = running().options
    options.console, options.data_port = console, data


def disable() -> None:
    enable(console=False)


def __getattr__(name: str) -> Serial | None:
    if name == "console":
        return Serial() if running().options.console else None
    if name == "data":
        return _UnusedPort() if running().options.data_port else None
    raise AttributeError(f"'module' object has no attribute '{name}'")
