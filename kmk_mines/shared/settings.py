"""The settings. An argument of `Mines` wins over settings.toml, which wins over the default.

A bad value never raises. It leaves a note for the console, and the default is used.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Note, Settings
    from kmk_mines.shared.catalogue import Kinds

    Setting = tuple[str, tuple[str, ...] | range, Any]  # Its name, what it accepts, its default.

# Those that the boot needs. A day is well within what the clock can tell apart.
START_WITH: Setting = ("start", ("hyper", "key", "thumbs"), "hyper")
START_MS: Setting = ("start_ms", range(400, 5001), 1000)
IDLE_SECONDS: Setting = ("idle_seconds", range(1, 86_401), 120)
ONE_WIRE: Setting = ("one_wire", ("one_way", "both_ways"), None)  # A board may give the default.

PARTS = ("layout", "keycaps", "leds", "oled")  # These are only arguments.


def every_setting(choices: Kinds) -> list[Setting]:
    """Those that the menu shares get their defaults once the save has been read."""
    settings: list[Setting] = [
        START_WITH,
        START_MS,
        IDLE_SECONDS,
        ONE_WIRE,
        ("deal", ("fair", "classic"), "fair"),
        ("brightness", range(1, 101), 60),
        ("flag_ms", range(150, 2001), 333),
        ("oled_rotation", ("0", "90", "180", "270"), None),
        ("save_offset", range(6145), 2048),
    ]
    return settings + [(name, values, None) for name, values in choices]


def read_all(arguments: Settings, choices: Kinds, notes: list[Note]) -> Settings:
    settings = {setting[0]: read(setting, arguments, notes) for setting in every_setting(choices)}
    for name in arguments:
        if name not in settings and name not in PARTS:
            known = ", ".join(sorted(list(settings) + list(PARTS)))
            notes.append(("argument", f"{name}= is ignored; the arguments are {known}"))
    return settings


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
