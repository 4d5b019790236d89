from kmk_mines_desktop.sim.chip import Chip, Restart, running


class _Runtime:
    autoreload = True

    @property
    def usb_connected(self) -> bool:
        return running().host is not None

    @property
    def serial_connected(self) -> bool:
        host = running().host
        return bool(host and host.terminal_open)


runtime = _Runtime()


def ticks_ms() -> int:
    return Chip.active.ticks_ms()


def reload() -> None:
    raise Restart
