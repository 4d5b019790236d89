"""Writes mines_layout.py so that a person can read it, and change it."""

from collections.abc import Mapping, Sequence

from kmk_mines_desktop.shape.rectangle import Shape
from kmk_mines_desktop.sim.probe import CONTROLS

WORKED_OUT = b"# Worked out from the keymap by `kmk-mines install`."
GUESSED = b"# Guessed from the wiring by `kmk-mines install`."
TAUGHT = b"# Taught with `kmk-mines setup`."
_LEDS_A_LINE = 12


def layout_file(
    origin: bytes, shape: Shape, names: Mapping[int, str], leds: Mapping[int, int] | None = None
) -> bytes:
    def comment(slots: Sequence[int]) -> str:
        """A name comes from the keymap, and must not end the comment's line."""
        text = " ".join(names.get(slot) or "?" for slot in slots)
        return "  # " + "".join(c if c.isascii() and c.isprintable() else "?" for c in text)

    lines = [
        origin.decode(),
        "# Each number is a key's place in a layer of the keymap, from 0. Edit it as you like.",
        "from kmk_mines import Layout",
        "",
        "LAYOUT = Layout(",
        "    rows=(",
        *(f"        ({_numbers(row)}),{comment(row)}" for row in shape.rows),
        "    ),",
        "    controls=(",
        *(
            f"        {slot:3},{comment([slot])} is {control.title()}"
            for control, slot in zip(CONTROLS, shape.controls, strict=True)
        ),
        "    ),",
    ]
    if shape.start:
        lines.append(f"    start=({_numbers(shape.start)}),{comment(shape.start)}")
    if leds:
        lines += [
            "    # For each key in the keymap's order, its LED in its half's chain.",
            "    leds=(",
        ]
        for first in range(0, max(leds) + 1, _LEDS_A_LINE):
            slots = range(first, min(first + _LEDS_A_LINE, max(leds) + 1))
            lines.append(f"        {_numbers([leds.get(slot) for slot in slots])},{comment(slots)}")
        lines.append("    ),")
    return "\n".join([*lines, ")", ""]).encode()


def _numbers(numbers: Sequence[int | None]) -> str:
    return ", ".join(f"{number!s:>3}" for number in numbers)
