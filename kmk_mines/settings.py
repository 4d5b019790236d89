"""Settings: an argument of `Mines` wins over settings.toml, which wins over the default.

A bad value never raises. It leaves a note for the console, and the default is used.
"""

from __future__ import annotations

import os

from kmk_mines.choices import CHOICES
from kmk_mines.ticks import MOST_IDLE_SECONDS, USUAL_IDLE_SECONDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Note, Settings

# Name, what it accepts, default. Those that the menu shares get their defaults in choices.py.
SETTINGS = (
    ("start", ("hyper", "key", "thumbs"), "hyper"),
    ("deal", ("fair", "classic"), "fair"),
    ("idle_seconds", range(1, MOST_IDLE_SECONDS + 1), USUAL_IDLE_SECONDS),
    ("brightness", range(1, 101), 60),
    ("start_ms", range(400, 5001), 1000),
    ("flag_ms", range(150, 2001), 333),
    ("oled_rotation", ("0", "90", "180", "270"), None),
    ("find_leds", ("no", "yes"), "no"),
    ("save_offset", range(6145), 2048),
) + tuple([(name, names, None) for name, names in CHOICES])
_PARTS = ("layout", "keycaps", "leds", "oled")


def read_all(arguments: Settings, notes: list[Note]) -> Settings:
    settings = {name: arguments.get(name) for name in _PARTS}
    for name, accepted, default in SETTINGS:
        try:
            value = _read(name, accepted, arguments.get(name))
            settings[name] = default if value is None else value
        except ValueError as complaint:
            moved = name == "save_offset"  # The default may be the very place to keep out of.
            settings[name] = -1 if moved else default
            text = f"{complaint}; " + ("nothing is saved" if moved else "using the default")
            notes.append(("setting" if arguments.get(name) is None else "argument", text))
    for name in arguments:
        if name not in settings:
            known = ", ".join(sorted(settings))
            notes.append(("argument", f"{name}= is ignored; the arguments are {known}"))
    return settings


def _read(name: str, accepted: tuple[str, ...] | range, given: Any) -> Any:
    key = "MINES_" + name.upper()
    try:
        value = os.getenv(key) if given is None else given
    except ValueError:  # Up to CircuitPython 10.1: neither an integer nor in double quotes.
        value = ""
    if value is None:
        return None
    # Whether a number arrives as an int or a str depends on the version of CircuitPython.
    text = str(value).strip().lower()
    if isinstance(accepted, range):
        if text.isdigit() and accepted[0] <= int(text) <= accepted[-1]:
            return int(text)
        wanted = f"a whole number from {accepted[0]} to {accepted[-1]}"
    else:
        for choice in accepted:
            if choice.lower() == text:
                return choice
        wanted = " or ".join([f'"{choice}"' for choice in accepted])
    source = key if given is None else f"{name}= ({key})"
    raise ValueError(f"{source} must be {wanted}")
