"""The word that keeps a keyboard in its lesson, and sets the colour of each of its LEDs."""

from kmk_mines_desktop.setup.lesson import Lesson

# Places in `lesson_terms.COLOURS`.
_DARK, _DIM, _BLUE, _GREEN, _YELLOW, _PINK, _RED, _WHITE = "01234567"
_BY_LETTER = {
    "#": _DIM,
    **dict(zip("12345678", (_BLUE, _GREEN, _YELLOW, _PINK) * 2, strict=True)),
    **dict.fromkeys("F*", _RED),
    **dict.fromkeys("Xx?!", _WHITE),
}
_OF_THE_CONTROLS = (_PINK, _RED, _DARK, _GREEN)


def all_dark() -> str:
    return _word({}, {})


def for_the_question(lesson: Lesson) -> str:
    lit = dict.fromkeys(lesson.now.unasked[:1], _WHITE)
    return _word({}, lit) if lesson.now.step == "far leds" else _word(lit, {})


def for_a_game(lesson: Lesson, letters: list[str]) -> str:
    """`letters` is each slot's face, as the console would show it."""
    now = lesson.now
    colours = {slot: _BY_LETTER.get(letters[slot], _DARK) for slot in now.cells}
    colours |= dict(zip(now.controls, _OF_THE_CONTROLS, strict=True))
    sides = [lesson.keyboard.keys[slot].is_right for slot in now.leds]
    halves: tuple[dict[int, str], ...] = ({}, {})
    for (slot, led), side in zip(now.leds.items(), sides, strict=True):
        halves[side != sides[0]][led] = colours.get(slot, _DARK)  # The near half was taught first.
    return _word(*halves)


def _word(*halves: dict[int, str]) -> str:
    chains = ([half.get(led, _DARK) for led in range(max(half, default=0) + 1)] for half in halves)
    return "learn " + " ".join(map("".join, chains))
