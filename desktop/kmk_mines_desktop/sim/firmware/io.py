from io import BytesIO, StringIO
from typing import IO, Any

from kmk_mines_desktop.sim.chip import running

__all__ = ["BytesIO", "FileIO", "StringIO", "open"]


def open(path: str, mode: str = "r", *arguments: object, **options: object) -> IO[Any]:
    return running().open(path, mode)


def FileIO(path: str, mode: str = "r") -> IO[Any]:
    return open(path, mode + "b")
