"""What to tell the user after an install, as far as reading the keymap can tell."""

import re

from kmk_mines_desktop.drive import lines
from kmk_mines_desktop.drive.volume import Volume

POG_WARNING = (
    "POG manages this drive. When it rewrites its firmware files, the lines for Mines go too: "
    "run `kmk-mines install` again then. POG also keeps its settings in RAM three times over. If a "
    "game runs out of memory, put this line before keyboard.go() in code.py, with the same indent: "
    "pog.x = pog.config['keys'] = pog.config['keymap'] = pog.config['coordMap'] = None"
)
RUN_WATCH = "Run `kmk-mines watch`, which shows it on this computer, and press Play."
EJECT = "Now eject the drive, and replug it if it did not restart."
_NESTED_HYPER = (
    r"KC\.(?:[LR](?:CTL|CTRL|SFT|SHIFT|ALT|GUI|CMD|WIN)\(\s*KC\.){3}|KC\.MEH\(KC\.[LR]GUI"
)


def other_half(side: str | None, is_known: bool = True) -> str:
    flag = {"left": " with --side right", "right": " with --side left", None: ""}[side]
    doubt = "" if is_known else ", if this is a split keyboard"
    return f"Plug in the other half too, and run the same command on its drive{flag}{doubt}."


def from_reading(volume: Volume, board: str | None, side: str | None) -> list[str]:
    code = volume.keymap_code()
    notes = [f"{what}: {fix}." for what, fix in lines.unreadable_files(volume)]
    if volume.find("pog.json"):
        notes.append(POG_WARNING)
    is_split = re.search(r"\bSplit\(", code) and not volume.find("pog.json")
    notes.append(other_half(side if board else None, bool(board or is_split)))
    if misplaced := lines.misplaced_line(volume):
        return [*notes, "Not ready to play: {}.\nNext step: {}.".format(*misplaced)]
    if board or re.search(rf"\bHYPE?R\b(?!\()|{_NESTED_HYPER}", code):
        start = "leave the keyboard until it is idle, then hold Hyper for a second"
    elif re.search(r"\bKC\.MINES\b", code):
        start = "press its KC.MINES key"
    else:
        start = "hold both Shifts for a second"
    screen = f" Without lights or an OLED, the game needs a screen. {RUN_WATCH}"
    return [*notes, f"To play, {start}.{'' if board else screen}"]
