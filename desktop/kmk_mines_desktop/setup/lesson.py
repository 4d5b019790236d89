"""One keyboard's lesson: takes its keys and the page's buttons, and keeps every step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kmk_mines_desktop.setup.leds import LedTeacher
from kmk_mines_desktop.setup.progress import Progress, Refused
from kmk_mines_desktop.setup.rows import RowTeacher
from kmk_mines_desktop.shape.rectangle import CONTROL_COUNT
from kmk_mines_desktop.watch.description import Description

Move = Callable[[Progress], Progress]
_SLIP_SECONDS = 0.4


class Lesson:
    def __init__(self, keyboard: Description, led_count: int, earlier: "Lesson | None") -> None:
        """It goes on from `earlier`, if the keyboard has had one."""
        self.keyboard = keyboard
        self.rows = RowTeacher(keyboard)
        self.notice = ""
        self._leds = LedTeacher(keyboard, led_count)
        self._history: list[Progress] = earlier._history if earlier else [Progress()]
        self._down: int | None = None  # Pressed, and not yet an answer.
        self._latest = (-1, 0.0)  # The key that answered last, and when.

    @property
    def now(self) -> Progress:
        return self._history[-1]

    def take_a_key(self, slot: int, pressed: bool, seconds: float) -> None:
        """A press answers at its release or the next press, so the hold that leaves never does."""
        if self._down is not None and (pressed or slot == self._down):
            self._answer(self._down, seconds)
            self._down = None
        if pressed:
            self._down = slot

    def moves(self) -> dict[str, Callable[[], None]]:
        """By the page's buttons, those that answer the present question."""
        now, rows, leds = self.now, self.rows, self._leds
        moves: dict[str, tuple[Move, object]] = {
            "row": (rows.end_the_row, now.row),
            "rows": (rows.end_the_rows, rows.may_end_the_rows(now)),
            "redo": (rows.redo_the_row, (now.row or now.rows) and not now.controls),
            "unlit": (leds.go_on, now.unasked),
            "dark": (leds.finish, now.unasked),
            "mirror": (leds.mirror, now.step == "far leds"),
        }
        return {name: partial(self._move, move) for name, (move, fits) in moves.items() if fits}

    def corrections(self) -> dict[str, Callable[[], None]]:
        """Starting over is a step like any other, so Back undoes it."""
        buttons: dict[str, Callable[[], None]] = {}
        if len(self._history) > 1:
            buttons["back"] = self._go_back
        if self.now != Progress():
            buttons["restart"] = partial(self._move, lambda now: Progress())
        return buttons

    def _answer(self, slot: int, seconds: float) -> None:
        (latest, latest_at), self._latest = self._latest, (slot, seconds)
        is_a_second_tap = slot == latest and seconds - latest_at < _SLIP_SECONDS
        if is_a_second_tap and not self.now.row:  # Only a row is ended with one.
            return
        answers: dict[str, Callable[[Progress, int], Progress]] = {
            "rows": self.rows.add_to_the_row,
            "column": self.rows.add_to_the_column,
            "controls": self._add_a_control,
            "leds": self._leds.add,
            "far leds": self._leds.add,
        }
        if answer := answers.get(self.now.step):
            self._move(lambda now: answer(now, slot))

    def _add_a_control(self, now: Progress, slot: int) -> Progress:
        now = self.rows.add_a_control(now, slot)
        return self._leds.begin(now) if len(now.controls) == CONTROL_COUNT else now

    def _move(self, move: Move) -> None:
        try:
            self._history.append(move(replace(self.now, remark="")))
            self.notice = self.now.remark
        except Refused as refusal:
            self.notice = str(refusal)

    def _go_back(self) -> None:
        self._history.pop()
        self.notice = ""
