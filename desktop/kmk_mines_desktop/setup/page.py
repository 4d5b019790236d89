"""The `setup` page's side of the server."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kmk_mines.stage.grid import Grid
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.monitor.faces import Faces
from kmk_mines_desktop.setup import words
from kmk_mines_desktop.setup.lesson import Progress, Refused, Teacher
from kmk_mines_desktop.setup.saving import save
from kmk_mines_desktop.setup.trial import Trial
from kmk_mines_desktop.shape.layout_file import TAUGHT, layout_file
from kmk_mines_desktop.shape.rectangle import FEWEST_ROWS
from kmk_mines_desktop.sim.probe import CONTROLS
from kmk_mines_desktop.watch import advice, scene
from kmk_mines_desktop.watch.connection import Connection
from kmk_mines_desktop.watch.description import Description
from kmk_mines_desktop.watch.page import WatchPage
from kmk_mines_desktop.watch.view import View
from kmk_mines_desktop.web.visitor import Visitor

_PATIENCE_SECONDS = 5  # For the keyboard to load the lesson.
_USUAL_FLAG_MS = 333
_BUTTONS = ("start", "stop", "back", "row", "rows", "dark", "mirror", "unlit", "try", "save")


class SetupPage(WatchPage):
    def __init__(self, connection: Connection, tell: Callable[[str], None], volume: Volume) -> None:
        super().__init__(connection, tell)
        self._volume = volume
        self._trial_faces = Faces()
        self._history = [Progress()]
        self._teacher: Teacher | None = None  # While the keyboard is in the lesson.
        self._trial: Trial | None = None
        self._asked_at: float | None = None  # Since when a lesson has been wanted.
        self._notice, self._last_trouble = "", advice.LISTENING

    def catch_up(self, has_visitors: bool) -> None:
        now, clock = self._history[-1], self.connection.clock()
        if not self.is_seen():
            self._stop()
        leds = [now.led + 1 if now.step == step else 0 for step in ("leds", "far leds")]
        self.connection.poll("unseen" if self._asked_at is None else "learn {} {}".format(*leds))
        keyboard, remote = self.connection.keyboard, self.connection.remote
        earlier, self._last_trouble = self._last_trouble, self._trouble()
        if self._last_trouble != earlier:
            self._tell(self._last_trouble or "The keyboard is attached.")
        if self._asked_at is None:
            return
        if keyboard and remote.led_count is not None:
            self._teacher = self._teacher or Teacher(keyboard, remote.led_count)
            self._take(self._teacher, remote.events)
        elif self._teacher or clock - self._asked_at > _PATIENCE_SECONDS:
            self._stop()

    def receive(self, visitor: Visitor, message: object) -> None:
        match message:
            case {"button": str(name)} if name in _BUTTONS:
                self._buttons().get(name, lambda: None)()
            case _:
                super().receive(visitor, message)

    def state(self) -> dict[str, Any]:
        keyboard, now = self.connection.keyboard, self._history[-1]
        state: dict[str, Any] = {
            "buttons": list(self._buttons()),
            "notice": self._notice,
            "help": "",
        }
        if trouble := self._trouble():
            return {"board": {"keys": []}} | state | {"screen": "waiting", "advice": trouble}
        assert keyboard
        if self._trial:
            frame, taught = self._trial.frame, replace(keyboard, grid=self._grid(keyboard))
            view = View("mines", "", taught, self._trial_faces.read(frame), pressed=frame.pressed)
            return scene.draw(view) | state | {"screen": "mines", "advice": words.TRIAL}
        state = {"board": _board(keyboard, now)} | state
        if self._teacher:
            return state | {"screen": "setup", "advice": words.ask(now), "help": words.hint(now)}
        is_new = len(self._history) == 1
        return state | {"screen": "awake", "advice": words.INTRODUCTION if is_new else words.PAUSED}

    def _trouble(self) -> str:
        keyboard = self.connection.keyboard
        if keyboard and keyboard.slot_count <= max(self._history[-1].cells, default=0):
            self._history = [Progress()]  # Another keymap has been loaded meanwhile.
        return advice.OTHER_HALF * (not keyboard.leads) if keyboard else self.connection.trouble()

    def _buttons(self) -> dict[str, Callable[[], None]]:
        now, teacher = self._history[-1], self._teacher
        buttons: dict[str, Callable[[], None]] = {}
        if self._trouble():
            return buttons
        if len(self._history) > 1:
            buttons["back"] = self._go_back
        if now.step == "done":
            buttons["save"] = self._save
        if not teacher:
            return buttons | {"start": self._start}
        moves = {
            "row": (teacher.end_the_row, bool(now.row)),
            "rows": (
                teacher.end_the_rows,
                now.step == "rows" and len(now.rows) + bool(now.row) >= FEWEST_ROWS,
            ),
            "unlit": (teacher.next_led, "leds" in now.step),
            "dark": (teacher.skip_the_leds, "leds" in now.step),
            "mirror": (teacher.mirror, now.step == "far leds"),
        }
        buttons |= {name: partial(self._move, move) for name, (move, fits) in moves.items() if fits}
        if now.step == "done" and not self._trial:
            buttons["try"] = self._try
        return buttons | {"stop": self._stop}

    def _take(self, teacher: Teacher, events: list[tuple[int, bool]]) -> None:
        if self._trial:
            self._trial.step(events, self._ms())
            self._trial = None if self._trial.is_over else self._trial
            return
        for slot, pressed in events:
            if pressed and self._history[-1].step != "done":
                self._move(partial(teacher.press, slot=slot))

    def _move(self, move: Callable[[Progress], Progress]) -> None:
        try:
            self._history.append(move(self._history[-1]))
            if len(self._history[-1].row) != 1:  # A refusal stays up while the finger moves on.
                self._notice = ""
        except Refused as refusal:
            self._notice = str(refusal)
            if refusal.instead and refusal.instead != self._history[-1]:
                self._history.append(refusal.instead)

    def _go_back(self) -> None:
        self._notice = ""
        if not self._trial:
            self._history.pop()
        self._trial = None

    def _start(self) -> None:
        self._asked_at, self._notice = self.connection.clock(), ""

    def _stop(self) -> None:
        self._asked_at = self._teacher = self._trial = None

    def _try(self) -> None:
        keyboard = self.connection.keyboard
        assert keyboard
        flag_ms = keyboard.start.flag_ms if keyboard.start else _USUAL_FLAG_MS
        self._trial = Trial(self._grid(keyboard), keyboard.slot_count, flag_ms, self._ms())

    def _save(self) -> None:
        keyboard, now = self.connection.keyboard, self._history[-1]
        assert keyboard
        self._stop()
        names = {slot: key.legend for slot, key in enumerate(keyboard.keys)}
        is_split = any(key.is_right for key in keyboard.keys)
        try:
            content = layout_file(TAUGHT, now.shape, names, now.leds)
            self._notice = save(self._volume, content, is_split)
        except UserError as error:
            self._notice = f"Not saved: {error}."
        self._tell(self._notice)

    def _grid(self, keyboard: Description) -> Grid:
        rows, controls, _ = self._history[-1].shape
        left = sum(not keyboard.keys[slot].is_right for slot in rows[0])
        return Grid(rows, controls, gap=left % len(rows[0]))

    def _ms(self) -> int:
        return int(self.connection.clock() * 1000) % (1 << 29)


def _board(keyboard: Description, now: Progress) -> dict[str, Any]:
    """The keys that have been taught, each with its LED's number."""
    rows = [*now.rows, now.row or now.controls]
    keys = []
    for y, row in enumerate(rows):
        for x, slot in enumerate(row):
            control = CONTROLS[x] if slot in now.controls else ""
            led = f"LED {now.leds[slot]}" if slot in now.leds else ""
            keys.append(
                {
                    "x": x + 0.5 + 0.35 * keyboard.keys[slot].is_right,
                    "y": y + 0.5 + 0.35 * bool(control),
                    "name": control or f"{x},{y}",
                    "legend": keyboard.keys[slot].legend,
                    "role": " ".join(filter(None, (control.title(), led))),
                }
            )
    return {"keys": keys, "columns": 12}
