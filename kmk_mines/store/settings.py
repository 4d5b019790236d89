"""Every setting. Unloaded once they are read."""

from __future__ import annotations

from kmk_mines.store.parser import IDLE_SECONDS, ONE_WIRE, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Note, Settings
    from kmk_mines.store.choices import Kinds
    from kmk_mines.store.parser import Setting

_PARTS = ("layout", "keycaps", "leds", "oled")


def table(choices: Kinds) -> list[Setting]:
    """Those that the menu shares get their defaults once the save has been read."""
    settings: list[Setting] = [
        ("start", ("hyper", "key", "thumbs"), "hyper"),
        ("deal", ("fair", "classic"), "fair"),
        IDLE_SECONDS,
        ONE_WIRE,
        ("brightness", range(1, 101), 60),
        ("start_ms", range(400, 5001), 1000),
        ("flag_ms", range(150, 2001), 333),
        ("oled_rotation", ("0", "90", "180", "270"), None),
        ("find_leds", ("no", "yes"), "no"),
        ("save_offset", range(6145), 2048),
    ]
    return settings + [(name, values, None) for name, values in choices]


def read_all(arguments: Settings, choices: Kinds, notes: list[Note]) -> Settings:
    settings = {name: arguments.get(name) for name in _PARTS}
    for setting in table(choices):
        settings[setting[0]] = read(setting, arguments, notes)
    for name in arguments:
        if name not in settings:
            known = ", ".join(sorted(settings))
            notes.append(("argument", f"{name}= is ignored; the arguments are {known}"))
    return settings
