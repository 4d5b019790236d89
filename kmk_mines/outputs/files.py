"""Opens the files in `data/`."""

from __future__ import annotations

from kmk_mines.outputs.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BufferedReader

# Then a byte each for a sheet's faces and pages, and two for its size in eights of bytes.
MAGIC = b"KMS\x03"


def open_data(name: str) -> BufferedReader:
    path = __file__.replace("\\", "/").rsplit("/", 2)[0] + "/data/" + name
    try:
        return open(path, "rb")
    except OSError:
        raise OSError(f"cannot open {path}; install kmk_mines again") from None


def open_sheet(name: str) -> Sheet:
    file = open_data(name + ".sheet")
    header = file.read(8)
    size = int.from_bytes(header[6:], "little")
    if len(header) < 8 or header[:4] != MAGIC or file.seek(0, 2) != size * 8:
        raise ValueError(name + ".sheet is damaged or of another version; copy kmk_mines again")
    return Sheet(file, header[4], header[5], size)
