"""Builds the data files in kmk_mines/data from the sources in desktop/art. Needs a checkout."""

from kmk_mines_desktop.sheets.encode import encode_sheet
from kmk_mines_desktop.sheets.legends import legend_faces
from kmk_mines_desktop.sheets.mines import mines_faces
from kmk_mines_desktop.sheets.strips import fire_strip, sky_strip
from kmk_mines_desktop.sheets.tiles import encode_font, encode_tiles


def build_sheets() -> dict[str, bytes]:
    """The content of each data file, by name."""
    return {
        "legends.sheet": encode_sheet(legend_faces()),
        "mines.sheet": encode_sheet(mines_faces()),
        "mines.tiles": encode_tiles(mines_faces()),
        "font.tiles": encode_font(),
        "sky.strip": sky_strip(),
        "fire.strip": fire_strip(),
    }
