from calendar import timegm
from time import gmtime
from time import struct_time as struct_time

from kmk_mines_desktop.sim.chip import running

_FIRST_SECOND = 946_684_800  # With no clock chip, the year 2000 begins at each boot.

mktime = timegm


def sleep(seconds: float) -> None:
    running().ahead_us += round(seconds * 1_000_000)


def monotonic() -> float:
    return running().read_uptime_ms() / 1000


def monotonic_ns() -> int:
    return running().read_uptime_ms() * 1_000_000


def time() -> int:
    return _FIRST_SECOND + running().read_uptime_ms() // 1000


def localtime(seconds: int | None = None) -> struct_time:
    return gmtime(time() if seconds is None else seconds)
