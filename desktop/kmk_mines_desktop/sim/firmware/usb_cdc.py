from kmk_mines_desktop.sim.chip import running


class Serial:
    """The console. Nobody types into it."""

    in_waiting = out_waiting = 0

    def __init__(self) -> None:
        self._chip = running()

    @property
    def connected(self) -> bool:
        return self._chip.has_terminal

    def write(self, data: bytes) -> int:
        self._chip.console(bytes(data))
        return len(data)

    def read(self, count: int = 1) -> bytes:
        return b""

    readline = read


class _UnusedPort(Serial):
    connected = False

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
