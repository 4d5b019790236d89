"""The physical keyboard: where each key sits, and what it is wired to.

The JSON files beside this one describe the shipped boards. Their figures were traced through
the PolyKybd fabrication files by way of the original firmware, not taken from `boards/`, so the
simulator can catch a mistake there. Lengths are in keys, and angles in degrees clockwise.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kmk_mines_desktop.sim.parts.keycaps import KeycapWiring

_FOLDER = Path(__file__).parent
BOARDS = tuple(sorted((file.stem for file in _FOLDER.glob("*.json")), reverse=True))


@dataclass(frozen=True)
class Key:
    side: str
    x: float
    y: float
    angle: float = 0
    width: float = 1
    row: int = 0
    column: int = 0
    role: str = ""
    display: int | None = None  # Its shift-register output.
    socket: bool = True  # False where the select line exists, but no display can be fitted.
    led: int | None = None  # Its place in the half's chain.


@dataclass(frozen=True)
class Hardware:
    row_pins: list[str]  # The diodes point from row to column.
    column_pins: list[str]
    keycaps: KeycapWiring | None
    keys: list[Key]


@cache
def load_hardware(board: str) -> Hardware:
    data = json.loads((_FOLDER / f"{board}.json").read_text())
    return Hardware(
        row_pins=data["matrix"]["rows"],
        column_pins=data["matrix"]["columns"],
        keycaps=KeycapWiring(**data["keycaps"]) if "keycaps" in data else None,
        keys=[Key(**key) for key in data["keys"]],
    )
