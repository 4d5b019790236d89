"""The one place that looks inside the running module, to put what it shows into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from kmk_mines.frame import AWAKE, DARK, IDLE, MINES, MODE, NO_FACE
from kmk_mines_desktop.sim.half import Half

CONTROLS = ("hide", "counter", "level", "new")
_SCREENS = {AWAKE: "awake", IDLE: "idle", DARK: "idle", MINES: "mines"}
_OUTPUT_ORDER = ("Keycaps", "Leds", "Oled", "Console")
_NOT_SHOWN = " "


@dataclass(frozen=True)
class View:
    screen: str
    rows: list[str] | None = None
    controls: dict[str, str] | None = None


def find_mines(half: Half) -> Any:
    """The module's own `Half`, or None where Mines is absent or has stopped."""
    for module in half.keyboard.modules:
        if type(module).__module__ == "kmk_mines.module":
            return module._guard.half
    return None


def find_layout(half: Half) -> Any:
    mines = find_mines(half)
    return mines.layout if mines else None


def look(usb: Half, halves: Iterable[Half]) -> View:
    mines = find_mines(usb)
    mode = mines.frame.header[MODE] if mines else AWAKE
    if mode < MINES:
        return View(_SCREENS[mode])
    texts = _texts_by_slot(halves)
    layout = mines.layout
    cells = "".join(texts.get(slot) or _NOT_SHOWN for slot in layout.cell_slots())
    rows = [cells[at : at + layout.columns] for at in range(0, len(cells), layout.columns)]
    controls = [texts.get(slot, "") for slot in layout.controls]
    return View(_SCREENS[mode], rows, dict(zip(CONTROLS, controls, strict=True)))


def _texts_by_slot(halves: Iterable[Half]) -> dict[int, str]:
    outputs = [
        (mines, output)
        for mines in filter(None, map(find_mines, halves))
        if mines.show and (mines.place.has_usb or getattr(mines.show.follower, "following", False))
        for output in mines.show.stage.on_keys + mines.show.stage.beside_keys
    ]
    outputs.sort(key=lambda pair: _OUTPUT_ORDER.index(type(pair[1]).__name__))
    texts: dict[int, str] = {}
    for mines, output in outputs:
        sheet = mines.show.stage.sheet if mines.show.stage.mode >= MINES else None
        for slot, face in zip(output.slots, output.shown, strict=True):
            texts.setdefault(
                slot, sheet.text(face, mines.frame) if sheet and face != NO_FACE else ""
            )
    return texts
