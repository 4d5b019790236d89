"""Reads one setting: an argument of `Mines` wins over settings.toml, which wins over the default.

A bad value never raises. It leaves a note for the console, and the default is used.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Note, Settings

    Setting = tuple[str, tuple[str, ...] | range, Any]  # Its name, what it accepts, its default.

# The two that are needed at boot. A day is well within what the clock can tell apart.
IDLE_SECONDS = ("idle_seconds", range(1, 86_401), 120)
ONE_WIRE = ("one_wire", ("one_way", "both_ways"), None)  # A board may give the default.


def read(setting: Setting, arguments: Settings, notes: list[Note]) -> Any:
    name, accepted, default = setting
    key, given = "MINES_" + name.upper(), arguments.get(name)
    try:
        value = os.getenv(key) if given is None else given
        if value is None:
            return default
        # Whether a number arrives as an int or a str depends on the version of CircuitPython.
        text = str(value).strip().lower()
        value = int(text) if text.isdigit() else -1
    except ValueError:  # Up to CircuitPython 10.1, also if it is neither an integer nor in quotes.
        text, value = "", -1
    if isinstance(accepted, range):
        if accepted[0] <= value <= accepted[-1]:
            return value
        wanted = f"a whole number from {accepted[0]} to {accepted[-1]}"
    else:
        for choice in accepted:
            if choice.lower() == text:
                return choice
        wanted = " or ".join([f'"{choice}"' for choice in accepted])
    kind, source = ("setting", key) if given is None else ("argument", f"{name}= ({key})")
    if name == "save_offset":  # Its default may be the very place to keep out of.
        notes.append((kind, f"{source} must be {wanted}; nothing is saved"))
        return -1
    notes.append((kind, f"{source} must be {wanted}; using the default"))
    return default
