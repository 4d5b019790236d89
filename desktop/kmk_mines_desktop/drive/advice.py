"""What to tell the user after an install, from reading the keymap and never running it."""

import re

from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.source_text import code_of, encoding_mark

ADD_HYPER = (
    "put KC.HYPR on a spare key, or keep a key and hide Hyper behind it with "
    "KC.HT(KC.ESC, KC.HYPR) and the HoldTap module. KC.MINES, on any layer, starts a game at once"
)
POG_WARNING = (
    "POG manages this drive. When it rewrites its firmware files, the lines for Mines go too: "
    "run `kmk-mines install` again then."
)
OTHER_HALF = "Plug in the other half, and run the same command on its drive"
_NESTED_HYPER = (
    r"KC\.(?:[LR](?:CTL|CTRL|SFT|SHIFT|ALT|GUI|CMD|WIN)\(\s*KC\.){3}|KC\.MEH\(KC\.[LR]GUI"
)


def advice_for(volume: Volume) -> list[str]:
    sources = volume.keymap_files()
    code = "\n".join(map(code_of, sources.values()))
    notes = [
        f"{name} has {mark}, which CircuitPython cannot run. Save it as plain UTF-8."
        for name, content in sources.items()
        if (mark := encoding_mark(content)) and name != "pog.json"
    ]
    if volume.find("pog.json"):
        notes.append(POG_WARNING)
    if re.search(rf"\bHYPE?R\b(?!\()|{_NESTED_HYPER}", code):
        notes.append("To play, leave the keyboard until it is idle, then hold Hyper for a second.")
    elif re.search(r"\bKC\.MINES\b", code):
        notes.append("The keymap has no Hyper. To play, press its KC.MINES key.")
    else:
        notes.append(f"The keymap has no Hyper, so nothing starts a game yet: {ADD_HYPER}.")
    is_split = re.search(r"\bSplit\(", code) and not volume.find("pog.json")
    notes.append(f"{OTHER_HALF}{'' if is_split else ', if this is a split keyboard'}.")
    return notes
