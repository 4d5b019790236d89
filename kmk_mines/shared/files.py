"""Opens the files in `data/`."""

from __future__ import annotations

import kmk_mines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedReader


def open_data(name: str) -> BufferedReader:
    path = kmk_mines.__file__.replace("\\", "/").rsplit("/", 1)[0] + "/data/" + name
    try:
        return open(path, "rb")
    except OSError:
        raise OSError(f"cannot open {path}; install kmk_mines again") from None
