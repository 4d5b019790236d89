"""Reads the settings and the save, surveys the keyboard, and says what it found.

It is unloaded afterwards.
"""

from __future__ import annotations

from kmk_mines.app.loading import late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.place import Place
    from kmk_mines.adapter.survey import Hardware
    from kmk_mines.protocols import Keyboard, Loading, Note, Settings
    from kmk_mines.store.store import Store


def discover(
    keyboard: Keyboard, place: Place, arguments: Settings, notes: list[Note]
) -> Loading[tuple[Store, Hardware]]:
    found: list[Note] = []  # Held back, so that the summary is told first.
    store = yield from _open_the_store(place, arguments, found)
    from kmk_mines.adapter.compat import keymap

    yield keymap
    from kmk_mines.adapter import survey

    yield survey
    try:
        hardware = yield from survey.survey(keyboard, place, store.settings, found)
        notes.insert(0, ("summary", _summary(place, hardware)))
    finally:
        notes.extend(found)
    return store, hardware


def _open_the_store(place: Place, arguments: Settings, notes: list[Note]) -> Loading[Store]:
    from kmk_mines.app.catalogue import GAMES

    yield None
    from kmk_mines.app import parts

    yield None
    from kmk_mines.store import parser

    yield parser
    from kmk_mines.store import settings

    yield settings
    from kmk_mines.store import choices

    yield choices
    kinds = choices.kinds_of_choice([game.name for game in GAMES])
    given = settings.read_all(arguments, kinds, notes)
    yield None
    from kmk_mines.store import restore

    yield restore
    region = late(parts.region, given["save_offset"])
    while place.has_usb and region.step():  # Only the half with USB keeps a save.
        yield None
    size = max([game.fields.stop for game in GAMES])
    return restore.restore(given, kinds, size, region, place.has_usb, notes)


def _summary(place: Place, hardware: Hardware) -> str:
    side, link = "one piece", "no link"
    if place.split:
        side = "right half" if place.first_number else "left half"
        link = "wired for a two-way link" if place.two_way else "one-way link"
    parts = (("keycaps", hardware.keycaps), ("LEDs", hardware.leds), ("OLED", hardware.oled))
    outputs = " + ".join([name for name, part in parts if part] + ["console"])
    grid = hardware.grid
    words = {
        "hyper": "Hyper held while idle",
        "key": "KC.MINES",
        "thumbs": f"slots {grid.hide} and {grid.new} held together while idle",
    }
    start = "start with " + " or ".join([words[way] for way in hardware.ways])
    if not hardware.ways:
        start = 'no start key: MINES_START is "key", and the keymap has no KC.MINES'
    return f"{side}, {link}, {grid.columns} x {grid.rows} on {outputs}, {start}"
