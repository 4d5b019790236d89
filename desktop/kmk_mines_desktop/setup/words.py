"""What the `setup` page asks for at each step."""

from kmk_mines_desktop.setup.lesson import Progress
from kmk_mines_desktop.shape.rectangle import FEWEST_ROWS

INTRODUCTION = (
    "The keyboard is typing. Press Start to teach it its rows. It then types nothing until you "
    "stop, close this page, or hold any key for 4 s."
)
PAUSED = "The keyboard is typing again. Press Start to go on where you were."
TRIAL = "Try it: tap a key to open its cell, and hold it for a flag. Tap Hide's key to stop."
_CONTROLS = (
    "Hide, which ends a game. The outer left thumb key suits it",
    "the counter, which also gives hints. The key next to Hide suits it",
    "the level, which also opens the menu. The second thumb key from the right suits it",
    "New. The outer right thumb key suits it",
)


def ask(now: Progress) -> str:
    if now.step == "rows":
        which = f"row {len(now.rows) + 1}" if now.rows else "the top row"
        keys = f"{len(now.rows[0])} keys of " if now.rows else ""
        more = " Or press No more rows." * (len(now.rows) >= FEWEST_ROWS)
        return (
            f"Run a finger along {keys}{which}, from left to right, across both halves if it has "
            f"two. Then tap the last key again.{more}"
        )
    if now.step == "controls":
        return f"Tap the key for {_CONTROLS[len(now.controls)]}."
    if now.step == "done":
        return "That is all. Try a game on it, or save it."
    where = "On the other half, tap" if now.step == "far leds" else "Tap"
    return f"{where} the key that is lit. If the light is under no key, press No key is lit."


def hint(now: Progress) -> str:
    if now.step == "rows":
        return (
            "Leave out the thumb row. Every row needs as many keys, and each must lie below the "
            "one above it: on a staggered keyboard, 1, Q, A and Z are one column."
        )
    if now.step == "far leds":
        return "If nothing lights there, that half has no Mines of this version."
    return ""
