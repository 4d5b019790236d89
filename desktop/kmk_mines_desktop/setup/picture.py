"""What has been taught, as the page draws it."""

from typing import Any

from kmk_mines_desktop.setup.lesson import Lesson
from kmk_mines_desktop.setup.progress import Progress
from kmk_mines_desktop.sim.probe import CONTROLS

_GAP = 0.35  # Between the halves, and above the controls.
_CONTROL_WIDTH = 1.5  # For its name and its LED.
_LEAST_COLUMNS = 12  # Or the first keys would be huge, and shrink as the row grows.


def draw(lesson: Lesson) -> dict[str, Any]:
    now, keyboard_keys = lesson.now, lesson.keyboard.keys
    names = {slot: f"{x},{y}" for y, row in enumerate(now.grid) for x, slot in enumerate(row)}
    names |= dict(zip(now.controls, CONTROLS, strict=False))
    rows, offered = [*now.rows, now.row or now.controls], lesson.rows.keys_for_the_column(now)
    keys, marks = [], []
    for y, (row, indent) in enumerate(zip(rows, [*_indents(now), 0], strict=True)):
        for x, slot in enumerate(row):
            is_a_control = y == len(now.rows) and slot in now.controls
            if slot in now.controls and not is_a_control:
                continue
            led = f"LED {now.leds[slot]}" if slot in now.leds else ""
            width = _CONTROL_WIDTH if is_a_control else 1
            keys.append(
                {
                    "x": (x + 0.5) * width + indent + _GAP * keyboard_keys[slot].is_right,
                    "width": width,
                    "y": y + 0.5 + _GAP * is_a_control,
                    "name": names.get(slot, f"slot:{slot}" if now.grid else f"{x},{y}"),
                    "legend": keyboard_keys[slot].legend,
                    "role": f"{names[slot].title() if is_a_control else ''} {led}".strip(),
                }
            )
            marks.append("offered" if slot in offered else _mark(now, slot))
    return {"board": {"keys": keys, "columns": _LEAST_COLUMNS}, "marks": marks}


def _mark(now: Progress, slot: int) -> str:
    if now.grid and slot not in now.game_keys:
        return "unused"
    is_in_the_column = now.step == "column" and any(slot in column for column in now.columns)
    return "answered" if slot in now.leds or is_in_the_column else ""


def _indents(now: Progress) -> list[int]:
    """By which the rectangle's first column is drawn as one."""
    firsts = [cells[0] for cells in now.grid]
    lefts = [next((x for x, slot in enumerate(row) if slot in firsts), None) for row in now.rows]
    widest = max(filter(None, lefts), default=0)
    return [0 if left is None else widest - left for left in lefts]
