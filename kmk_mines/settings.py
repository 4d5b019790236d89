"""Settings: an argument of `Mines` wins over settings.toml, which wins over the default.

A bad value never raises. It leaves a note for the console, and the default is used.
"""

from __future__ import annotations

import os

from kmk_mines.frame import IDLE_STYLES
from kmk_mines.ticks import MOST_IDLE_SECONDS, USUAL_IDLE_SECONDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Settings

# Name, what it accepts, default. The default idle style depends on the keyboard.
SETTINGS = (
    ("start", ("hyper", "key"), "hyper"),
    ("deal", ("fair", "classic"), "fair"),
    ("idle_style", IDLE_STYLES, None),
    ("idle_seconds", range(1, MOST_IDLE_SECONDS + 1), USUAL_IDLE_SECONDS),
    ("brightness", range(1, 101), 60),
    ("start_ms", range(400, 5001), 1000),
    ("flag_ms", range(150, 2001), 333),
    ("oled_rotation", ("0", "90", "180", "270"), None),
    ("find_leds", ("no", "yes"), "no"),
)
_PARTS = ("layout", "keycaps", "leds", "oled")


def read_all(arguments: Settings, notes: list[str]) -> Settings:
    settings = {name: arguments.get(name) for name in _PARTS}
    for name, accepted, default in SETTINGS:
        try:
            settings[name] = _read(name, accepted, arguments.get(name)) or default
        except ValueError as complaint:
            settings[name] = default
            notes.append(f"{complaint}; using the default")
    for name in arguments:
        if name not in settings:
            notes.append(f"{name}= is ignored; the arguments are " + ", ".join(sorted(settings)))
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
        if text in accepted:
            return text
        wanted = " or ".join([f'"{choice}"' for choice in accepted])
    source = key if given is None else f"{name}= ({key})"
    raise ValueError(f"{source} must be {wanted}")
