"""Swaps one screen's code for another's, a file a pass. Unloaded afterwards."""

from __future__ import annotations

import sys
from random import randrange

from kmk_mines.frame import HIDE, MINES
from kmk_mines.loader import load, make, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from kmk_mines.half import Half
    from kmk_mines.session import Session

# Each screen's first mode, its class, and its files. Each comes after those it imports.
_SCREENS = {
    "mines": (MINES, "MinesScreen", "mines.painter mines.board mines.moves grid mines.screen"),
    "mined_out": (
        MINES + 1,
        "MinedOut",
        "mined_out.board mined_out.dealer mined_out.painter mined_out.screen",
    ),
    "title": (MINES + 2, "Title", "panel mined_out.title"),
    "menu": (MINES + 5, "Menu", "save choices panel menu"),
}

# By now these have run for the last time, and their bytecode adds up to 3 KB. Each entry is a
# module, a class, and its methods that are done with besides the constructor.
_SPENT = """
guard Guard attach, half Half _may_light_keys, modes Modes, frame Frame, show Show, stage Stage,
session Session, sheet Sheet, grid Grid _list_around, mines.painter Painter, mirror.sender Sender,
adapter.gate Gate, adapter.seal Seal, adapter.link Link, adapter.ring Ring, adapter.pacer Pacer,
adapter.legends Legends, adapter.led_loan LedLoan, adapter.oled_loan OledLoan,
outputs.keycaps Keycaps, outputs.keycap_bus KeycapBus, outputs.leds Leds, outputs.oled Oled
"""


def load_game(half: Half, session: Session) -> Iterator[None]:
    while half.load_next():
        yield None
    settings = half.settings
    gestures = session.gestures or make("gestures", "Gestures", settings["flag_ms"])
    session.gestures = gestures
    gestures.screen = None
    _put_away(session)
    if session.wanted == "mined_out" and "mined_out" not in session.kept:
        session.wanted = "title"
    name = session.wanted
    mode, kind, files = _SCREENS[name]
    if half.gate.closed:
        half.frame.enter(mode)
        half.frame.faces[half.layout.controls[0]] = HIDE
        half.frame.touch()
    if settings["find_leds"] == "yes":
        kind, files = "LedFinder", "led_finder"
    for file in files.split():
        yield None
        load(file)
    session.screen = gestures.screen = make(file, kind, half, session.kept, randrange)
    for part, value in session.kept.pop(name, {}).items():
        setattr(gestures.screen.board, part, value)
    session.loaded = name
    _free_spent_code()


def _put_away(session: Session) -> None:
    """Its board's data stays. A method would hold on to the code."""
    screen: Any = session.screen
    if screen:
        if screen.board:
            state = screen.board.__dict__
            session.kept[session.loaded] = {k: v for k, v in state.items() if not callable(v)}
        session.screen = None
        for file in _SCREENS[session.loaded][2].split():
            unload(file)
        for file in ("mines.logic", "mines", "mined_out"):  # What a hint leaves, and the packages.
            unload(file)


def _free_spent_code() -> None:
    for entry in _SPENT.split(","):
        words = entry.split()
        if "kmk_mines." + words[0] in sys.modules:
            owner = getattr(load(words[0]), words[1])
            for method in ["__init__"] + words[2:]:
                setattr(owner, method, None)  # Deleting it would leave it in the class's table.
