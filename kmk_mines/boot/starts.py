"""Reads from the keymap, the settings and the layout how a game is started."""

from __future__ import annotations

from kmk.keys import KC

from kmk_mines.resident.guard import SetupError
from kmk_mines.resident.keys import HYPER, OTHER_KEYS, SHIFT, is_plain, split_modifiers
from kmk_mines.shared.keymap import find_layout, parts_of
from kmk_mines.shared.settings import START_MS, START_WITH, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kmk_mines.protocols import Key, Keyboard
    from kmk_mines.resident.guard import Guard
    from kmk_mines.resident.start import Start


def find_ways(start: Start, keyboard: Keyboard, guard: Guard, idle_seconds: int) -> None:
    setting = read(START_WITH, guard.arguments, [])
    start.hold_ms = read(START_MS, guard.arguments, [])
    start.takes_hyper = setting == "hyper"
    start.has_knobs = any([getattr(module, "encoders", None) for module in keyboard.modules])
    start.hyper_keys, has_mines_key = _search_the_keymap(keyboard)
    start.ways, words = [], []
    if start.takes_hyper and start.hyper_keys:
        start.ways.append("hyper")
        words.append(f"hold Hyper once idle, which is after {idle_seconds} s")
    if has_mines_key:
        start.ways.append("key")
        words.append("press KC.MINES")
    if setting == "thumbs":  # The survey finds which keys those are.
        start.pair_may_send, start.pair_needs_idle = HYPER | OTHER_KEYS, True
        start.ways.append("thumbs")
        words.append("hold the keys of Hide and New once idle")
    elif start.takes_hyper and not start.ways:
        slots, shifts = _slots_in_the_layout(keyboard, guard), _shift_slots(keyboard)
        if not slots:
            slots, start.pair_may_send = shifts, SHIFT
        if slots:
            are_shifts = slots[0] in shifts and slots[1] in shifts
            words.append(
                "hold both Shifts"
                if are_shifts
                else f"hold the layout's start keys, slots {slots[0]} and {slots[1]}"
            )
        start.pair = [keyboard.coord_mapping[slot] for slot in slots]
        start.ways += ["keys"] if slots else []
    how = ", or ".join(words) or "put KC.MINES in the keymap, or run `kmk-mines watch`"
    guard.notes.append(("start", "to play, " + how))


def _search_the_keymap(keyboard: Keyboard) -> tuple[list[Key], bool]:
    """The keys that can give Hyper, and whether any gives KC.MINES."""
    keys = set()
    for layer in keyboard.keymap:
        keys.update(list(layer)[: len(keyboard.coord_mapping)])
    for module in keyboard.modules:
        keys.update([combo.result for combo in getattr(module, "combos", None) or ()])
    hyper_keys, has_mines_key = [], False
    letter, mines_key = type(KC.A), KC.MINES
    for key in keys:
        for part in (key,) if is_plain(key) else parts_of(key):
            has_mines_key = has_mines_key or part is mines_key
            if type(part) is not letter and split_modifiers(part) == (HYPER, 0):
                hyper_keys.append(key)
    return hyper_keys, has_mines_key


def _slots_in_the_layout(keyboard: Keyboard, guard: Guard) -> Sequence[int]:
    try:
        slots = getattr(find_layout(keyboard, guard.arguments), "start", None) or ()
    except SetupError:  # The survey tells of it.
        return ()
    known = range(len(keyboard.coord_mapping))
    is_a_pair = isinstance(slots, (tuple, list)) and len(slots) == 2 and slots[0] != slots[1]
    if is_a_pair and all([isinstance(slot, int) and slot in known for slot in slots]):
        return slots
    if slots:
        words = f"the layout's start= must be two different slots from 0 to {known[-1]}"
        guard.notes.append(("layout", words + "; it is ignored"))
    return ()


def _shift_slots(keyboard: Keyboard) -> Sequence[int]:
    """Those of the base layer, hold-taps included, if there are two or more."""
    slots = []
    for slot, key in enumerate(list(keyboard.keymap[0])[: len(keyboard.coord_mapping)]):
        parts = (key,) if is_plain(key) else parts_of(key)
        if (SHIFT, 0) in [split_modifiers(part) for part in parts]:
            slots.append(slot)
    return slots if len(slots) > 1 else ()
