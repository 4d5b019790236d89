"""Mutes KMK's macros in a game. They call their keys themselves, such as a note or a layer."""

from __future__ import annotations

from kmk.keys import Key

_KMK_HANDLERS = Key.on_press, Key.on_release


def mute(is_muted: bool) -> None:
    """A key that was pressed before the game is still let go."""
    missed: list[Key] = []

    def release(key: Key, *context: object) -> None:
        if key in missed:
            missed.remove(key)
        else:
            _KMK_HANDLERS[1](key, *context)

    muted = (lambda key, *context: missed.append(key)), release
    Key.on_press, Key.on_release = muted if is_muted else _KMK_HANDLERS
