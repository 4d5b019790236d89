"""Builds the data files in kmk_mines/data from the sources in desktop/art. Needs a checkout."""

from kmk_mines_desktop.sheets.encode import encode_sheet
from kmk_mines_desktop.sheets.legends import legend_faces
from kmk_mines_desktop.sheets.mines import mines_faces


def build_sheets() -> dict[str, bytes]:
    """The content of each data file, by name."""
    return {
        "legends.sheet": encode_sheet(legend_faces()),
        "mines.sheet": encode_sheet(mines_faces()),
    }
