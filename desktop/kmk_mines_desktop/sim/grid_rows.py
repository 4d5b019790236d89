"""A grid's cells come as one list, row after row."""

from collections.abc import Sequence
from typing import TypeVar

_Cell = TypeVar("_Cell")


def in_rows(cells: Sequence[_Cell], columns: int) -> list[list[_Cell]]:
    return [list(cells[at : at + columns]) for at in range(0, len(cells), columns)]
