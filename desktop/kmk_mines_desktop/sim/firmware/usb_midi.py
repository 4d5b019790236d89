"""The computer sends nothing, and counts what it gets among its other reports."""

from kmk_mines_desktop.sim.chip import running


class PortIn:
    def read(self, count: int | None = None) -> bytes:
        return b""

    def readinto(self, buffer: bytearray, count: int | None = None) -> int:
        return 0


class PortOut:
    def write(self, buffer: bytes, count: int | None = None) -> int:
        if host := running().host:
            host.other_reports += 1
        return len(buffer)


ports = (PortIn(), PortOut())


def enable() -> None:
    """The ports are always there."""


disable = enable
