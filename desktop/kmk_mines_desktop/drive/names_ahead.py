"""Puts into the compiled `app/names.py` the names of the code that loads once a game has run.

An .mpy file begins with a header, a count of names, a count of objects, and the names.
Loading the file adds each to CircuitPython's table, whether its code uses it or not.
"""

import re
from collections.abc import Iterator
from io import BytesIO

from kmk_mines_desktop.drive.compiler import module_name

_HOME = "lib/kmk_mines/"
_CARRIER = _HOME + "app/names.mpy"
_LOADED_LATER = re.compile(
    _HOME + "(screens/(?!led_finder)|outputs/idle/|outputs/console|app/lookout|adapter/hyper)"
)
_HEADER_BYTES = 4


def with_names_ahead(files: dict[str, bytes]) -> dict[str, bytes]:
    """`files` are compiled, and by their place on a drive."""
    later = set(filter(_LOADED_LATER.match, files))
    if _HOME + "outputs/keycaps.mpy" in files:  # Then the idle style is theirs.
        later.remove(_HOME + "outputs/idle/glow.mpy")
    names = sorted({name for place in later for name in _names_added_by(place, files[place])})
    carrier = BytesIO(files[_CARRIER])
    header, count, objects = _read_counts(carrier)
    start = carrier.tell()
    list(_read_names(carrier, count))
    own, code = files[_CARRIER][start : carrier.tell()], carrier.read()
    added = b"".join(_number(len(name) << 1) + name + b"\0" for name in names)
    counts = _number(count + len(names)) + _number(objects)
    return files | {_CARRIER: header + counts + own + added + code}


def _names_added_by(place: str, compiled: bytes) -> Iterator[bytes]:
    file = BytesIO(compiled)
    yield from _read_names(file, _read_counts(file)[1])
    yield module_name(place).encode()  # Its __name__.
    yield f"/{place}".encode()  # Its __file__.


def _read_counts(file: BytesIO) -> tuple[bytes, int, int]:
    return file.read(_HEADER_BYTES), _read_number(file), _read_number(file)


def _read_names(file: BytesIO, count: int) -> Iterator[bytes]:
    for _ in range(count):
        length, is_built_in = divmod(_read_number(file), 2)
        if not is_built_in:
            yield file.read(length + 1)[:-1]


def _read_number(file: BytesIO) -> int:
    """Seven bits a byte, the highest first. Every byte but the last has its top bit set."""
    value = 0
    while (byte := file.read(1)[0]) & 0x80:
        value = (value | byte & 0x7F) << 7
    return value | byte


def _number(value: int) -> bytes:
    written = bytes([value & 0x7F])
    while value := value >> 7:
        written = bytes([value & 0x7F | 0x80]) + written
    return written
