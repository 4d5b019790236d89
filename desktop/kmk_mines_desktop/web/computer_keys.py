"""Chooses which key of the visitor's own keyboard presses which key of the simulated one.

A key stands for its namesake, so typing works. The start key is Space, and keys of the game
that have no safe namesake get spare ones. Ctrl, Alt, Gui and Caps Lock stay with the browser.
"""

from typing import Any

from kmk_mines.adapter.compat import is_plain
from kmk_mines.adapter.compat.keymap import argument
from kmk_mines_desktop.sim.simulator import Simulator

_START = "Space"
_BY_USAGE = {
    **dict(enumerate((f"Key{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), 4)),
    **dict(enumerate((f"Digit{digit}" for digit in "1234567890"), 30)),
    **dict(enumerate(("Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equal"), 40)),
    **dict(enumerate(("BracketLeft", "BracketRight", "Backslash"), 47)),
    **dict(enumerate(("Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash"), 51)),
    **dict(enumerate(("ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp"), 79)),
    76: "Delete",
}
_BY_MODIFIER_BIT = {0x02: "ShiftLeft", 0x20: "ShiftRight"}
_SPARES = (
    *(f"Digit{digit}" for digit in "1234567890"),
    *("Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", "Backquote", "Slash"),
    *("Home", "End", "PageUp", "PageDown", "ArrowLeft", "Delete", "Insert"),
    *(f"F{number}" for number in (2, 4, 6, 7, 8, 9)),
)


def assign_computer_keys(
    simulator: Simulator, game_slots: list[int], start_slot: int | None
) -> dict[int, str]:
    """`KeyboardEvent.code` by slot."""
    base = simulator.usb.keyboard.keymap[0]
    namesakes = {slot: _namesake(key) for slot, key in enumerate(base[: len(simulator.keys)])}
    codes = {} if start_slot is None else {start_slot: _START}

    def offer(slot: int, *choices: str | None) -> None:
        free = [code for code in choices if code and code not in codes.values()]
        if free and slot not in codes:
            codes[slot] = free[0]

    for slot in game_slots:
        offer(slot, namesakes.get(slot))
    for slot in game_slots:
        offer(slot, *_SPARES)
    for slot, code in namesakes.items():
        offer(slot, code)
    return codes


def _namesake(key: Any) -> str | None:
    key = argument(key, "tap") or key
    table = _BY_MODIFIER_BIT if type(key).__name__ == "ModifierKey" else _BY_USAGE
    is_bare = type(key).__name__ in ("Key", "KeyboardKey", "ModifierKey") and is_plain(key)
    return table.get(key.code) if is_bare and not getattr(key, "has_modifiers", None) else None
