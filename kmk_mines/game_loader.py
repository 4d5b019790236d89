"""Loads the game a file at a time, so that no pass compiles two. Unloaded afterwards."""

from __future__ import annotations

from random import randrange

from kmk_mines.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.half import Half
    from kmk_mines.session import Session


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
    session.screen = screen
