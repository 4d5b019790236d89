from types import SimpleNamespace

from kmk_mines_desktop.sim.chip import running


def getmount(path: str) -> SimpleNamespace:
    return SimpleNamespace(label=running().label, readonly=True)


def remount(path: str, readonly: bool = False, **options: bool) -> None:
    """The simulator never writes to a drive."""


def disable_usb_drive() -> None:
    """The simulated computer has no use for the drive."""


enable_usb_drive = disable_usb_drive
