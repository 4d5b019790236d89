from collections import namedtuple

from kmk_mines_desktop.circuitpy.versions import dotted
from kmk_mines_desktop.sim.chip import running

sep = "/"
_Uname = namedtuple("_Uname", "sysname nodename release version machine")


def uname() -> _Uname:
    release = dotted(running().drive.version)
    return _Uname("rp2040", "rp2040", release, release, "Raspberry Pi Pico with rp2040")


def getcwd() -> str:
    return "/"


def getenv(key: str, default: object = None) -> object:
    return running().settings.getenv(key, default)


def listdir(path: str = "/") -> list[str]:
    return sorted(entry.name for entry in running().drive.require(path).iterdir())


def stat(path: str) -> tuple[int, ...]:
    return tuple(map(int, running().drive.require(path).stat()))


def sync() -> None:
    """What the keymap writes stays in memory."""


def urandom(size: int) -> bytes:
    return running().random.randbytes(size)
