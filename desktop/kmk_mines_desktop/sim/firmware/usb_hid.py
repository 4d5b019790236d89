"""CircuitPython's default devices: a keyboard, a mouse and media keys."""

from dataclasses import dataclass

from kmk_mines_desktop.sim.chip import running


@dataclass(frozen=True)
class Device:
    usage_page: int
    usage: int
    report_length: int

    def send_report(self, report: bytes, report_id: int | None = None) -> None:
        host = running().host
        if len(report) != self.report_length:
            raise ValueError(f"report length must be {self.report_length}")
        if not host:
            raise OSError("USB busy")
        if self is _KEYBOARD:
            host.take_keyboard_report(bytes(report))
        else:
            host.other_reports += 1

    def get_last_received_report(self, report_id: int | None = None) -> None:
        """The simulated computer never sets the lock lights."""


_KEYBOARD = Device(0x01, 0x06, 8)
devices = (_KEYBOARD, Device(0x01, 0x02, 4), Device(0x0C, 0x01, 2))
