"""What the `setup` page says."""

from kmk_mines_desktop.setup.lesson import Lesson
from kmk_mines_desktop.shape.rectangle import FEWEST_ROWS

INTRODUCTION = (
    "The keyboard is typing. Press Start to teach it its rows. It then types nothing until you "
    "stop, close this page, or hold any key for 4 s."
)
PAUSED = "The keyboard is typing again. Press Start to go on where you were."
STARTING = "Starting…"
NO_ANSWER = "The keyboard did not begin the lesson. Replug it, and press Start again."
OLDER_MODULE = (
    "This keyboard's Mines is too old to say which drive is its own. Upgrade it with "
    "`kmk-mines install`, then press Start again."
)
ANOTHER_KEYBOARD = "This is another keyboard. What you taught the first is kept until it is back."
TRIAL = "Try it: tap a key to open its cell, and hold it for a flag. Tap Hide's key to stop."
SAVING = "Saving…"
SAVED = "Finished. The layout is saved, and the keyboard's port is free. You can close this page."
EJECT = "Then eject the drive, and replug the keyboard if it did not restart."
OTHER_HALF = "The other half needs the file too: copy it to that half's drive."
_CONTROLS = (
    "Hide, which ends a game. The outer left thumb key suits it",
    "the counter, which also gives hints. The key next to Hide suits it",
    "the level, which also opens the menu. The second thumb key from the right suits it",
    "New. The outer right thumb key suits it",
)


def wrong_drive(name: str) -> str:
    return (
        f"{name} is not this keyboard's drive: its boot_out.txt or its keymap differs from the "
        "keyboard's. Choose the drive of the half that has the cable. If it is that one, eject "
        "it, replug the keyboard and press Start."
    )


def ask(lesson: Lesson) -> str:
    now = lesson.now
    if now.step == "rows":
        which = f"row {len(now.rows) + 1}" if now.rows else "the top row"
        halves = ", across both halves" * any(key.is_right for key in lesson.keyboard.keys)
        more = " Or press No more rows." * (len(now.rows) >= FEWEST_ROWS)
        return (
            f"Run a finger along {which}, from left to right{halves}. "
            f"Then tap the last key again.{more}"
        )
    if now.step == "column":
        if column := now.columns[-1]:
            return f"Tap the key below {lesson.keyboard.name_of(column[-1])}."
        return (
            "The rows differ in length, so show how they line up. "
            "Tap a marked key that has a key below it in every row."
        )
    if now.step == "controls":
        return f"Tap the key for {_CONTROLS[len(now.controls)]}."
    if now.step == "done":
        return "That is all. Try a game on it, or save it."
    where = "On the other half, tap" if now.step == "far leds" else "Tap"
    return f"{where} the key that is lit. If the light is under no key, press No key is lit."


def hint(lesson: Lesson) -> str:
    now = lesson.now
    if now.step == "rows":
        return "Leave out the thumb row, or the row with Space. Rows may differ in length."
    if now.step == "column":
        return "On a staggered keyboard, the keys in the places of 1, Q, A and Z are one column."
    if now.unasked:
        known = sum(slot in now.leds for slot in now.game_keys)
        doubt = " If nothing lights there, that half has no Mines of this version."
        return (
            f"LED {now.unasked[0]} is lit. {known} of {len(now.game_keys)} keys have theirs."
            + doubt * (now.step == "far leds")
        )
    unused = " The dim keys are not part of it." * any(
        slot not in now.game_keys for row in now.rows for slot in row
    )
    return f"The grid is {len(now.grid[0])} x {len(now.grid)}.{unused}"
