"""Builds the data files in kmk_mines/data from the sources in desktop/art. Needs a checkout."""

from kmk_mines_desktop.sheets.encode import encode_legends, encode_screens
from kmk_mines_desktop.sheets.legends import legend_faces
from kmk_mines_desktop.sheets.pages import all_pages
from kmk_mines_desktop.sheets.strips import fire_strip, sky_strip
from kmk_mines_desktop.sheets.tiles import Tiles


def build_sheets() -> dict[str, bytes]:
    """The content of each data file, by name. A fault in a source raises ValueError."""
    tiles = Tiles()
    return {
        "legends.sheet": encode_legends(legend_faces()),
        "screens.sheet": encode_screens(all_pages(), tiles),
        "cells.tiles": tiles.encode_cells(),
        "font.tiles": tiles.encode_font(),
        "sky.strip": sky_strip(),
        "fire.strip": fire_strip(),
    }
