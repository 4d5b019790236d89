"""CircuitPython's default devices: a keyboard, a mouse and media keys."""

from typing import ClassVar

from kmk_mines_desktop.sim.chip import running


class Device:
    KEYBOARD: ClassVar["Device"]
    MOUSE: ClassVar["Device"]
    CONSUMER_CONTROL: ClassVar["Device"]

    def __init__(
        self, *, usage_page: int, usage: int, in_report_lengths: tuple[int, ...], **rest: object
    ) -> None:
        self.usage_page, self.usage = usage_page, usage
        self._length = in_report_lengths[0]

    def send_report(self, report: bytes, report_id: int | None = None) -> None:
        host = running().host
        if len(report) != self._length:
            raise ValueError(f"report length must be {self._length}")
        if not (host and host.is_ready):
            raise OSError("USB busy")
        if self is Device.KEYBOARD:
            host.take_keyboard_report(bytes(report))
        else:
            host.other_reports += 1

    def get_last_received_report(self, report_id: int | None = None) -> None:
        """The simulated computer never sets the lock lights."""


Device.KEYBOARD = Device(usage_page=0x01, usage=0x06, in_report_lengths=(8,))
Device.MOUSE = Device(usage_page=0x01, usage=0x02, in_report_lengths=(4,))
Device.CONSUMER_CONTROL = Device(usage_page=0x0C, usage=0x01, in_report_lengths=(2,))
devices = (Device.KEYBOARD, Device.MOUSE, Device.CONSUMER_CONTROL)


def enable(devices: object = (), boot_device: int = 0) -> None:
    """Whatever boot.py asks for, such as NKRO, the default devices carry the same keys."""
    running().options.boot_device = boot_device


disable = enable
