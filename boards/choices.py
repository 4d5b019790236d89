"""What settings.toml says of this half, read without kmk_mines so that typing never needs it."""

from __future__ import annotations

import os

import storage


def choice(key: str, accepted: tuple[str, ...]) -> str | None:
    try:
        value = os.getenv(key)
    except ValueError:  # Up to CircuitPython 10.1: not in double quotes.
        value = ""
    text = str(value).strip().lower()
    if text in accepted:
        return text
    if value is not None:
        wanted = '" or "'.join(accepted)
        print(f'Mines: {key} must be "{wanted}"; using the default')
    return None


def is_left(has_usb: bool) -> bool:
    """No pin tells. Without MINES_SIDE or a label that ends in L or R, USB is on the left."""
    side = choice("MINES_SIDE", ("left", "right"))
    if side:
        return side == "left"
    label = str(storage.getmount("/").label).upper()
    if label.endswith("L") or label.endswith("R"):
        return label.endswith("L")
    print("Mines: set MINES_SIDE in settings.toml; taking the half with USB for the left one")
    return has_usb
