"""Settings: an argument of `Mines` wins over settings.toml, which wins over the default.

A bad value never raises. It prints one line, and the default is used.
"""

from __future__ import annotations

import os

from kmk_mines.frame import IDLE_STYLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.protocols import Settings

# Name, what it accepts, default. The default idle style depends on the keyboard.
_SETTINGS = (
    ("start", ("hyper", "key"), "hyper"),
    ("deal", ("fair", "classic"), "fair"),
    ("idle_style", IDLE_STYLES, None),
    ("idle_seconds", range(1, 86_401), 120),
    ("brightness", range(1, 101), 60),
    ("start_ms", range(400, 5001), 1000),
    ("flag_ms", range(150, 2001), 333),
    ("oled_rotation", ("0", "90", "180", "270"), None),
    ("find_leds", ("no", "yes"), "no"),
)
_PARTS = ("layout", "keycaps", "leds", "oled")


def read_all(arguments: Settings) -> Settings:
    settings = {name: arguments.get(name) for name in _PARTS}
    for name, accepted, default in _SETTINGS:
        settings[name] = read(name, accepted, default, arguments.get(name))
    for name in arguments:
        if name not in settings:
            print(f"Mines: {name}= is ignored; the arguments are", ", ".join(sorted(settings)))
    return settings


def read(name: str, accepted: tuple[str, ...] | range, default: Any, given: Any = None) -> Any:
    key = "MINES_" + name.upper()
    try:
        value = os.getenv(key) if given is None else given
    except ValueError:  # Up to CircuitPython 10.1: neither an integer nor in double quotes.
        value = ""
    if value is None:
        return default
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
    print(f"Mines: {source} must be {wanted}; using the default")
    return default
