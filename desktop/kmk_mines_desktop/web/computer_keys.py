"""Chooses which key of the visitor's own keyboard presses which key of the simulated one.

A key stands for its namesake, so typing works. Tab, Ctrl, Alt, Gui and Caps Lock stay with the
browser. In a game so does Shift, the arrows move among the keys, and Enter and Space press one.
"""

from typing import Any

from kmk_mines.resident.keys import argument, is_plain, split_modifiers
from kmk_mines.stage.grid import Grid
from kmk_mines_desktop.show.key_names import base_layer, legend
from kmk_mines_desktop.show.usages import legend_of
from kmk_mines_desktop.sim.simulator import Simulator

_BY_USAGE = {
    **dict(enumerate((f"Key{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), 4)),
    **dict(enumerate((f"Digit{digit}" for digit in "1234567890"), 30)),
    **dict(enumerate(("Enter", "Escape", "Backspace"), 40)),
    **dict(enumerate(("Space", "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash"), 44)),
    **dict(enumerate(("Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash"), 51)),
    **dict(enumerate(("ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp"), 79)),
    76: "Delete",
}
_BY_MODIFIER_BIT = {0x02: "ShiftLeft", 0x20: "ShiftRight"}
_NEVER_A_CELL = ("Enter", "Space", "Arrow", "Shift")  # The beginnings of codes.
_SPARES = (
    *(f"Digit{digit}" for digit in "1234567890"),
    *("Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", "Backquote", "Period", "Slash"),
    *("Delete", "Insert", "F7", "F8", "F9", "Home", "End", "PageUp", "PageDown"),
)


def typing_codes(simulator: Simulator) -> dict[int, str]:
    """`KeyboardEvent.code` by slot."""
    codes: dict[int, str] = {}
    for slot, key in enumerate(base_layer(simulator)):
        _offer(codes, slot, _namesake(key))
    return codes


def game_codes(simulator: Simulator, grid: Grid) -> dict[int, str]:
    """The controls have the same keys on every keyboard. F1 and F2 are Minesweeper's of old."""
    codes = {grid.menu: "F4"}
    codes |= {grid.hide: "Escape", grid.counter: "F1", grid.new: "F2", grid.level: "F3"}
    for slot, key in enumerate(base_layer(simulator)):
        if slot in grid.slots and (code := _namesake(key)) and not code.startswith(_NEVER_A_CELL):
            _offer(codes, slot, code)
    for slot in grid.slots:
        _offer(codes, slot, *_SPARES)
    return codes


def legends(simulator: Simulator) -> list[str]:
    """What each key types, in words."""
    words = [""] * len(simulator.keys)
    for slot, key in enumerate(base_layer(simulator)):
        modifier_bits, usage = split_modifiers(key)
        is_typed = usage >= 0 and (modifier_bits or usage)
        words[slot] = legend_of(modifier_bits, usage) if is_typed else legend(simulator, slot)
    return words


def _offer(codes: dict[int, str], slot: int, *choices: str | None) -> None:
    free = [code for code in choices if code and code not in codes.values()]
    if free and slot not in codes:
        codes[slot] = free[0]


def _namesake(key: Any) -> str | None:
    key = argument(key, "tap") or key
    table = _BY_MODIFIER_BIT if type(key).__name__ == "ModifierKey" else _BY_USAGE
    is_bare = type(key).__name__ in ("Key", "KeyboardKey", "ModifierKey") and is_plain(key)
    return table.get(key.code) if is_bare and not getattr(key, "has_modifiers", None) else None
