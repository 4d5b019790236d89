"""The one place that looks inside the running module, to put what it shows into words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from kmk_mines.frame import AWAKE, DARK, IDLE, MINES, MODE, NO_FACE
from kmk_mines.menu import MENU
from kmk_mines.sheet import LETTER
from kmk_mines_desktop.sim.half import Half

CONTROLS = ("hide", "counter", "level", "new")
_SCREENS = {AWAKE: "awake", IDLE: "idle", DARK: "idle", MINES: "mines"}
_OUTPUT_ORDER = ("Keycaps", "Leds", "Oled", "Console")
_NOT_SHOWN = (" ", "")


@dataclass(frozen=True)
class View:
    screen: str
    rows: list[str] | None = None
    controls: dict[str, str] | None = None
    labels: dict[str, str] = field(default_factory=dict)  # By cell, on a page of words.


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
    faces, layout = _faces_by_slot(halves), mines.layout
    cells = [faces.get(slot, _NOT_SHOWN) for slot in layout.cell_slots()]
    letters = "".join(letter for letter, _ in cells)
    rows = [letters[at : at + layout.columns] for at in range(0, len(cells), layout.columns)]
    controls = [faces.get(slot, _NOT_SHOWN)[1] for slot in layout.controls]
    labels = {
        f"{cell % layout.columns},{cell // layout.columns}": text
        for cell, (_, text) in enumerate(cells)
        if text and mines.show.stage.sheet.wordy
    }
    screen = "menu" if mode >= MENU else _SCREENS.get(mode, "mined_out")
    return View(screen, rows, dict(zip(CONTROLS, controls, strict=True)), labels)


def _faces_by_slot(halves: Iterable[Half]) -> dict[int, tuple[str, str]]:
    """Each face's letter and text."""
    outputs = [
        (mines, output)
        for mines in filter(None, map(find_mines, halves))
        if mines.show and (mines.place.has_usb or getattr(mines.show.follower, "following", False))
        for output in mines.show.stage.on_keys + mines.show.stage.beside_keys
    ]
    outputs.sort(key=lambda pair: _OUTPUT_ORDER.index(type(pair[1]).__name__))
    faces: dict[int, tuple[str, str]] = {}
    for mines, output in outputs:
        sheet = mines.show.stage.sheet if mines.show.stage.mode >= MINES else None
        for slot, face in zip(output.slots, output.shown, strict=True):
            if slot not in faces and sheet and face != NO_FACE:
                faces[slot] = chr(sheet.record(face)[LETTER]), sheet.text(face, mines.frame)
            faces.setdefault(slot, _NOT_SHOWN)
    return faces
