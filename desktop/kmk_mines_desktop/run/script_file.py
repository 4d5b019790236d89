"""Reads a script as editors and shells really save one: UTF-8 or UTF-16, with any line ending."""

import codecs
import io
import os
import sys
from collections.abc import Iterator

from kmk_mines_desktop.errors import UserError

_LONGEST_LINE = 4096
_LARGEST_FILE = 16 << 20  # A pipe has no size, so a program may play for as long as it likes.


def read_lines(name: str) -> Iterator[str]:
    """Opens the file at once, so that a wrong name is reported before anything boots."""
    try:
        file = open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-")  # noqa: SIM115
    except OSError as error:
        raise UserError(f"cannot read {name}: {error.strerror}") from None
    if os.fstat(file.fileno()).st_size > _LARGEST_FILE:
        file.close()
        raise UserError(f"the script is larger than {_LARGEST_FILE >> 20} MB")
    return _lines(file)


def _lines(file: io.BufferedReader) -> Iterator[str]:
    is_wide = file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    with io.TextIOWrapper(file, "utf-16" if is_wide else "utf-8-sig", "replace") as text:
        while line := text.readline(_LONGEST_LINE + 1):
            if len(line) > _LONGEST_LINE:
                raise UserError(f"a line of the script is longer than {_LONGEST_LINE} characters")
            yield line
