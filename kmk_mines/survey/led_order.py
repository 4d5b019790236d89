"""Works out which LED is under each key."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.boot.place import Place
    from kmk_mines.protocols import Keyboard, Note
    from kmk_mines.survey.survey import Findings

_CORNE_LEDS = (27, 54)
_CORNE_ROWS = ((24, 23, 18, 17, 10, 9), (25, 22, 19, 16, 11, 8), (26, 21, 20, 15, 12, 7))
_CORNE_THUMBS = (14, 13, 13, 14, 6, 6)  # The controls, then the inner keys.


def find_led_order(
    found: Findings, keyboard: Keyboard, place: Place, given: Any, layout: Any, notes: list[Note]
) -> Any:
    """By slot, or None unless every cell has one."""
    chain, cells = found.chain, b"".join(found.rows)
    if chain is None:
        if given:
            notes.append(("argument", "leds= needs KMK's RGB extension, or keyboard.rgb_pixel_pin"))
        return None
    count = getattr(chain, "num_pixels", 0)
    order = given if isinstance(given, (tuple, list, bytes)) else layout and layout.leds
    revision = layout.revision if layout and order is layout.leds else ""
    if revision or not order:  # The keymap knows better than a preset, which needs a long chain.
        pegs = _peg_order(keyboard, place)
        if pegs or not revision or count <= max(order):
            order, revision = pegs, ""
    is_corne = count in _CORNE_LEDS and (found.gap, len(cells)) == (6, 36)
    if not order and is_corne and len(place.key_numbers) in (42, 48):
        order, revision = _corne_order(cells + found.controls + found.spare), "Corne"
    if order and _covers(order, cells):
        if revision:
            words = f"the LEDs are taken to be those of the {revision}"
            notes.append(("leds", words + ". If not, run `kmk-mines setup`"))
        return order
    if order or given or hasattr(chain, "during_bootup"):
        words = "the LEDs stay unused, since it does not know which is under each cell"
        notes.append(("leds", words + ". If each key has one, run `kmk-mines setup`"))
    return None


def _corne_order(slots: bytes) -> list[int]:
    leds = [led for row in _CORNE_ROWS for led in list(row) + list(reversed(row))]
    order = [-1] * (max(slots) + 1)
    for slot, led in reversed(list(zip(slots, leds + list(_CORNE_THUMBS)))):
        order[slot] = led
    return order


def _covers(order: Any, slots: bytes) -> bool:
    leds = [order[slot] if slot < len(order) else None for slot in slots]
    return all([isinstance(led, int) and led >= 0 for led in leds])


def _peg_order(keyboard: Keyboard, place: Place) -> list[int] | None:
    """peg counts the LEDs of both halves as one chain, and lists the underglow after the keys."""
    positions = getattr(keyboard, "led_key_pos", None)
    if not positions:
        return None
    per_half = getattr(keyboard, "num_pixels", len(positions)) // (2 if place.split else 1)
    order = []
    for slot, led in enumerate(positions[: len(place.key_numbers)]):
        is_right = bool(place.split) and place.key_numbers[slot] >= place.split.split_offset
        order.append(led % per_half if led // per_half == is_right else -1)
    return order
