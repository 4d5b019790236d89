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

# Each screen's first mode, and its files: each after those it imports, the largest while there is
# most room. A kept board needs its rules, so `grid` and `mines.board` load apart, and stay.
MENU = 8
_DEALERS = {"fair": "mines.logic mines.draft mines.dealer ", "classic": "mines.classic "}
_SCREENS = {
    "mines": (MINES, "mines.faces mines.painter mines.screen"),
    "mined_out": (
        MINES + 1,
        "mined_out.board mined_out.dealer mined_out.painter panel mined_out.title mined_out.screen",
    ),
    "menu": (MENU, "save choices panel menu"),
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
    name = session.wanted
    mode, files = _SCREENS[name]
    while half.load_next():
        yield None
    gestures = session.gestures = session.gestures or make(
        "gestures", "Gestures", half.settings["flag_ms"]
    )
    dealer = _DEALERS[half.settings["deal"]]
    if session.screen:
        session.kept[session.loaded] = session.screen.keep()
        session.screen = gestures.screen = None
        for file in (dealer + _SCREENS[session.loaded][1]).split():
            unload(file)
        unload("mined_out")  # The package.
    if half.gate.closed:
        half.frame.enter(mode)
        half.frame.faces[half.layout.controls[0]] = HIDE
        half.frame.touch()
    yield None
    if name == "mines":
        files = dealer + "mines.board grid " + files
    for file in files.split():
        load(file)
        yield None
    session.screen = gestures.screen = _open(name, half, session.kept.pop(name, None))
    session.loaded = name
    _free_spent_code()


def _open(name: str, half: Half, kept: Any) -> Any:
    if half.settings["find_leds"] == "yes":
        return load("led_finder").LedFinder(half)
    if name == "menu":
        return load("menu").Menu(half)
    if name == "mined_out":
        return load("mined_out.screen").MinedOut(
            half.layout, half.frame, half.fields, randrange, kept
        )
    fair = half.settings["deal"] == "fair"
    deal = load("mines.dealer").deal_fair if fair else load("mines.classic").deal_classic
    return make(
        "mines.screen", "MinesScreen", half.layout, half.frame, half.fields, deal, randrange, kept
    )


def _free_spent_code() -> None:
    for entry in _SPENT.split(","):
        words = entry.split()
        if "kmk_mines." + words[0] in sys.modules:
            owner = getattr(load(words[0]), words[1])
            for method in ["__init__"] + words[2:]:
                setattr(owner, method, None)  # Deleting it would leave it in the class's table.
