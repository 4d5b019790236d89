from kmk_mines_desktop.sim.chip import running


class Serial:
    in_waiting = out_waiting = 0

    def __init__(self) -> None:
        self._chip = running()

    @property
    def connected(self) -> bool:
        return bool(self._chip.host and self._chip.host.terminal_open)

    def write(self, data: bytes) -> int:
        self._chip.console(bytes(data))
        return len(data)


data = None


def __getattr__(name: str) -> Serial:
    if name == "console":
        return Serial()
    raise AttributeError(f"'module' object has no attribute '{name}'")
