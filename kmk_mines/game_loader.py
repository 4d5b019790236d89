"""Loads the game a file at a time, so that no pass compiles two. Unloaded afterwards."""

from __future__ import annotations

import sys
from random import randrange

from kmk_mines.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.half import Half
    from kmk_mines.session import Session

# By now these have run for the last time, and their bytecode adds up to 3 KB. Each entry is a
# module, a class, and its methods that are done with besides the constructor.
_SPENT = """
guard Guard attach, half Half _may_light_keys, modes Modes, frame Frame, show Show, stage Stage,
session Session, sheet Sheet, gestures Gestures, grid Grid _list_around, mines.screen MinesScreen,
mines.painter Painter, mirror.sender Sender, adapter.gate Gate, adapter.seal Seal,
adapter.link Link, adapter.ring Ring, adapter.pacer Pacer, adapter.legends Legends,
adapter.led_loan LedLoan, adapter.oled_loan OledLoan, outputs.keycaps Keycaps,
outputs.keycap_bus KeycapBus, outputs.leds Leds, outputs.oled Oled
"""


def load_game(half: Half, session: Session) -> Iterator[None]:
    while half.load_next():
        yield None
    fair = half.settings["deal"] == "fair"
    # Each comes after those it imports, and the largest while there is most room.
    dealer = ("mines.logic", "mines.draft", "mines.dealer") if fair else ("mines.classic",)
    for name in dealer + ("mines.board", "mines.faces", "mines.painter", "grid", "gestures"):
        load(name)
        yield None
    if half.settings["find_leds"] == "yes":
        screen = load("led_finder").LedFinder(half)
    else:
        deal = load("mines.dealer").deal_fair if fair else load("mines.classic").deal_classic
        screen = load("mines.screen").MinesScreen(half.layout, half.frame, deal, randrange)
    session.gestures = load("gestures").Gestures(screen, half.settings["flag_ms"])
    _free_spent_code()
    session.screen = screen


def _free_spent_code() -> None:
    for entry in _SPENT.split(","):
        words = entry.split()
        if "kmk_mines." + words[0] in sys.modules:
            owner = getattr(load(words[0]), words[1])
            for method in ["__init__"] + words[2:]:
                setattr(owner, method, None)  # Deleting it would leave it in the class's table.
