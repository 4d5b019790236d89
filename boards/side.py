"""Which half this is. No pin tells."""

import storage

from kmk_mines import settings


def is_left(has_usb: bool) -> bool:
    """From MINES_SIDE, or a drive label that ends in L or R. Failing both, USB is on the left."""
    side = settings.read("side", ("left", "right"), None)
    if side:
        return bool(side == "left")
    label = str(storage.getmount("/").label).upper()
    if label.endswith("L") or label.endswith("R"):
        return label.endswith("L")
    print("Mines: set MINES_SIDE in settings.toml; taking the half with USB for the left one")
    return has_usb
