"""The physical keyboard: where each key sits, and what it is wired to.

The JSON files beside this one describe the shipped boards. The PolyKybds' figures come from
their fabrication files, and the Corne's from the Unicorne's maker. None comes from `boards/`, so
the simulator can catch a mistake there. The OLEDs' places are only for the picture.
Lengths are in keys, and angles in degrees clockwise.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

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
class OledMount:
    sda: str
    scl: str
    height: int
    upright: bool  # Turned a quarter anticlockwise.
    left: tuple[float, float]
    right: tuple[float, float]


@dataclass(frozen=True)
class Hardware:
    row_pins: list[str]
    column_pins: list[str]
    diodes: Literal["ROW2COL", "COL2ROW"]
    link_pins: list[str]  # Each is wired to the same pin of the other half.
    led_pin: str | None
    oled: OledMount | None
    keycaps: KeycapWiring | None
    keys: list[Key]


@cache
def load_hardware(board: str) -> Hardware:
    data = json.loads((_FOLDER / f"{board}.json").read_text())
    return Hardware(
        row_pins=data["matrix"]["rows"],
        column_pins=data["matrix"]["columns"],
        diodes=data["matrix"]["diodes"],
        link_pins=data["link_pins"],
        led_pin=data.get("led_pin"),
        oled=OledMount(**data["oled"]) if "oled" in data else None,
        keycaps=KeycapWiring(**data["keycaps"]) if "keycaps" in data else None,
        keys=[Key(**key) for key in data["keys"]],
    )
