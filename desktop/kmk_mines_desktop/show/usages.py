"""HID usage ids in words, for a computer set to a US layout."""

_PLAIN = "abcdefghijklmnopqrstuvwxyz1234567890\n\0\b\t -=[]\\\\;'`,./"
_SHIFTED = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()\n\0\b\t _+{}||:"~<>?'
_FIRST_CHARACTER = 4
_NUMBER_PAD = dict(enumerate("/*-+\n1234567890.", 84))
_SHIFTS = {225, 229}
_MODIFIERS = dict(
    enumerate(["Ctrl", "Shift", "Alt", "Gui", "RCtrl", "RShift", "RAlt", "RGui"], 224)
)
_CHORDS = {0: "", 7: "Meh", 15: "Hyper"}
_NAMES = {
    **dict(enumerate(_PLAIN.upper(), _FIRST_CHARACTER)),
    **{usage: f"Pad{character}" for usage, character in _NUMBER_PAD.items()},
    **dict(enumerate(["Enter", "Esc", "Backspace", "Tab", "Space"], 40)),
    **dict(enumerate(["CapsLock", *(f"F{number}" for number in range(1, 13))], 57)),
    **dict(enumerate(["Print", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete"], 70)),
    **dict(enumerate(["End", "PageDown", "Right", "Left", "Down", "Up", "NumLock"], 77)),
    88: "PadEnter",
    100: "ISO \\",
    101: "Menu",
    102: "Power",
    103: "Pad=",
    133: "Pad,",
    **dict(enumerate([f"Intl{number}" for number in range(1, 10)], 135)),
    **dict(enumerate([f"Lang{number}" for number in range(1, 10)], 144)),
    **dict(enumerate([f"F{number}" for number in range(13, 25)], 104)),
    **_MODIFIERS,
}


def describe_report(usages: list[int]) -> str:
    in_order = sorted(usages, key=lambda usage: usage not in _MODIFIERS)
    return "+".join(_NAMES.get(usage, f"Key {usage}") for usage in in_order) or "all up"


def legend_of(modifier_bits: int, usage: int) -> str:
    """What a keycap would say for a key that sends this."""
    if not usage and modifier_bits in _CHORDS:
        return _CHORDS[modifier_bits]
    modifiers = [usage for bit, usage in enumerate(_MODIFIERS) if modifier_bits >> bit & 1]
    shifted = typed_text([], [*modifiers, usage]) if modifiers else ""
    return shifted.strip(" \b\t\n") or describe_report(modifiers + [usage] * bool(usage))


def typed_text(before: list[int], after: list[int]) -> str:
    """What a text box would get from this change of report; backspace is "\\b"."""
    modifiers = _MODIFIERS.keys() & after
    if modifiers - _SHIFTS:
        return ""
    characters = dict(enumerate(_SHIFTED if modifiers else _PLAIN, _FIRST_CHARACTER)) | _NUMBER_PAD
    return "".join(characters.get(u, "") for u in after if u not in before).replace("\0", "")
