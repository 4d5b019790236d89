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


@dataclass(frozen=True)
class Facts:
    """What the module has made of a keyboard. Keys are slots."""

    rows: list[list[int]]
    controls: list[int]
    ways: list[str]
    link: str
    outputs: list[str]
    lights_show_it: bool
    settings: dict[str, Any]


def list_that_holds_mines(half: Half) -> str:
    """The keyboard's "modules" or "extensions", or "". It works on any release of the module."""
    lists = ("modules", "extensions")
    return next((name for name in lists if any(map(_is_mines, getattr(half.keyboard, name)))), "")


def _is_mines(module: object) -> bool:
    kinds = type(module).__mro__
    return any(k.__name__ == "Mines" and k.__module__.startswith("kmk_mines") for k in kinds)


def _find_guard(half: Half) -> Any:
    listed = [*half.keyboard.extensions, *half.keyboard.modules]
    return next((getattr(m, "_guard", None) for m in reversed(listed) if _is_mines(m)), None)


def find_mines(half: Half) -> Any:
    """The module's own `Half`, or None where Mines is absent or has stopped."""
    guard = _find_guard(half)
    return guard and guard.half


def read_notes(half: Half) -> tuple[tuple[str, str] | None, list[tuple[str, str]]]:
    """Why the module is off, if it is, and all else that it has to say. Each begins with a kind."""
    guard = _find_guard(half)
    return guard.cause, list(guard.half.notes if guard.half else ())


def read_facts(half: Half) -> Facts:
    mines = find_mines(half)
    layout, place, show = mines.layout, mines.place, mines.show
    cells = list(layout.cell_slots())
    opened = (
        [type(output).__name__ for output in show.stage.on_keys + show.stage.beside_keys]
        if show
        else []
    )
    lights = [name.lower() for name in _OUTPUT_ORDER[:-1] if name in opened]
    return Facts(
        rows=[cells[at : at + layout.columns] for at in range(0, len(cells), layout.columns)],
        controls=list(layout.controls),
        ways=mines.ways,
        link="none" if not place.split else "two-way" if place.two_way else "one-way",
        outputs=lights + ["console"] * half.chip.options.console,
        lights_show_it=bool(show and show.covers_the_board()),
        settings=mines.settings,
    )


def is_playing(half: Half) -> bool:
    mines = find_mines(half)
    return bool(mines and mines.gate.closed)


def request_start(half: Half) -> None:
    _find_guard(half).request_start()


def skip_to_idle(half: Half) -> None:
    """Only for the module: KMK's timers would catch up on every step of a jump in time."""
    if (mines := find_mines(half)) and mines.frame.header[MODE] == AWAKE:
        mines.modes._since -= mines.modes.time_left(half.chip.ticks_ms())
        mines.gate.guard.rest = 0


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
