from types import SimpleNamespace

from kmk_mines_desktop.sim.chip import Chip, Restart, running


class _Runtime:
    serial_bytes_available = 0

    @property
    def usb_connected(self) -> bool:
        host = running().host
        return bool(host and host.is_ready)

    @property
    def serial_connected(self) -> bool:
        return running().has_terminal

    @property
    def autoreload(self) -> bool:
        return running().options.autoreload

    @autoreload.setter
    def autoreload(self, enabled: bool) -> None:
        running().options.autoreload = bool(enabled)


runtime = _Runtime()
status_bar = SimpleNamespace(console=True, display=True)


def ticks_ms() -> int:
    return Chip.active.read_ticks_ms()


def reload() -> None:
    raise Restart


def set_usb_identification(*names: object, **more: object) -> None:
    """The simulated computer does not ask."""


def set_next_stack_limit(size: int) -> None:
    """The stack is not modelled."""
