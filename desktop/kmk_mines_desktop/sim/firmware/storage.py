from types import SimpleNamespace

from kmk_mines_desktop.sim.chip import running


def getmount(path: str) -> SimpleNamespace:
    return SimpleNamespace(label=running().label, readonly=not running().options.may_write)


def remount(path: str, readonly: bool = False, **options: bool) -> None:
    running().options.may_write = not readonly


def disable_usb_drive() -> None:
    running().options.shows_the_drive = False


def enable_usb_drive() -> None:
    running().options.shows_the_drive = True
