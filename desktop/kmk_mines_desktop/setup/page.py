"""The `setup` page's side of the server."""

from collections.abc import Callable
from typing import Any

from kmk_mines_desktop.own_command import as_typed
from kmk_mines_desktop.setup import colours, picture, words
from kmk_mines_desktop.setup.destination import Destination
from kmk_mines_desktop.setup.lesson import Lesson
from kmk_mines_desktop.setup.trial import Trial
from kmk_mines_desktop.shape.layout_file import TAUGHT, layout_file
from kmk_mines_desktop.watch import advice
from kmk_mines_desktop.watch.connection import Connection
from kmk_mines_desktop.watch.description import Description, Key
from kmk_mines_desktop.watch.page import WatchPage
from kmk_mines_desktop.web.visitor import BadMessage, Visitor

_PATIENCE_SECONDS = 5  # For the keyboard to load the lesson.
_BUTTONS = (
    *("start", "stop", "back", "restart", "row", "redo", "rows"),
    *("unlit", "mirror", "dark", "try", "save"),
)
_PARTS = {"column": "rows", "far leds": "leds"}  # The page lists these steps under another.


class SetupPage(WatchPage):
    def __init__(
        self, connection: Connection, tell: Callable[[str], None], drive: Destination
    ) -> None:
        super().__init__(connection, tell)
        self._drive = drive
        self._lessons: dict[tuple[Key, ...], Lesson] = {}  # Another keyboard may take the port.
        self._lesson: Lesson | None = None  # Of the keyboard that was attached last.
        self._trial: Trial | None = None
        self._stage = "paused"  # Or "starting", "teaching", "saving" or "saved".
        self._started_at = 0.0
        self._checksum = 0  # Of the keyboard's own drive.
        self._notice, self._last_trouble = "", advice.LISTENING

    def catch_up(self, has_visitors: bool) -> None:
        if self._stage in ("saving", "saved"):
            return
        if not self.is_seen():
            self._stop()
        self.connection.poll(self._word())
        earlier, self._last_trouble = self._last_trouble, self._trouble()
        if self._last_trouble != earlier:
            self._tell(self._last_trouble or "The keyboard is attached.")
        keyboard, remote = self.connection.keyboard, self.connection.remote
        if keyboard:
            self._follow(keyboard)
        if self._stage == "starting" and keyboard and remote.led_count is not None:
            self._begin(keyboard, remote.led_count, remote.drive_checksum)
        elif self._stage == "starting" and self._seconds() - self._started_at > _PATIENCE_SECONDS:
            self._stop(words.NO_ANSWER)
        if self._stage == "teaching" and self._lesson and keyboard and remote.led_count is not None:
            self._take(self._lesson, remote.events)
        elif self._stage == "teaching":  # The keyboard has left the lesson, or has gone.
            self._stop()
            self.connection.wish("unseen")  # It begins no other lesson before it has had a word.

    def receive(self, visitor: Visitor, message: object) -> None:
        match message:
            case {"button": str(name)} if name in _BUTTONS:
                if act := self._buttons().get(name):
                    self._notice = ""
                    act()
            case {"button": _}:
                raise BadMessage("not a button of this page")
            case _:
                super().receive(visitor, message)

    def state(self) -> dict[str, Any]:
        lesson = self._lesson
        state: dict[str, Any] = self._scene() | {
            "drive": self._drive.name,
            "buttons": list(self._buttons()),
            "part": _PARTS.get(lesson.now.step, lesson.now.step) if lesson else "",
            "progress": self._share_of_the_leds(),
        }
        notice = self._notice or (lesson.notice if lesson and self._stage == "teaching" else "")
        return state | {"advice": as_typed(state["advice"]), "notice": as_typed(notice)}

    def _scene(self) -> dict[str, Any]:
        lesson = self._lesson
        blank = {"board": {"keys": []}, "marks": [], "help": ""}
        scene = blank | (picture.draw(lesson) if lesson else {})
        if self._stage in ("saving", "saved"):
            said = words.SAVED if self._stage == "saved" else words.SAVING
            return scene | {"screen": self._stage, "advice": said}
        if trouble := self._trouble():
            return blank | {"screen": "waiting", "advice": trouble}
        if self._trial:
            said_of_it = {"advice": words.TRIAL, "help": ""}  # The usual help tells of the menu.
            return blank | self._trial.draw() | said_of_it | {"screen": "mines"}
        if lesson and self._stage == "teaching":
            asked = {"advice": words.ask(lesson), "help": words.hint(lesson)}
            return scene | asked | {"screen": "setup"}
        said = words.PAUSED if lesson and lesson.corrections() else words.INTRODUCTION
        said = words.STARTING if self._stage == "starting" else said
        return scene | {"screen": "awake", "advice": said}

    def _share_of_the_leds(self) -> float:
        """-1 unless they are being taught."""
        if not (self._lesson and (now := self._lesson.now).unasked):
            return -1
        return sum(slot in now.leds for slot in now.game_keys) / len(now.game_keys)

    def _trouble(self) -> str:
        keyboard = self.connection.keyboard
        return advice.OTHER_HALF * (not keyboard.leads) if keyboard else self.connection.trouble()

    def _buttons(self) -> dict[str, Callable[[], None]]:
        lesson, stage = self._lesson, self._stage
        if stage == "saved":
            return {"back": self._stop}
        if stage == "saving" or self._trouble():
            return {}
        buttons: dict[str, Callable[[], None]]
        buttons = {"start": self._start} if stage == "paused" else {"stop": self._stop}
        if not lesson or stage == "starting":
            return buttons
        if lesson.now.step == "done":
            buttons["save"] = self._save
        if self._trial:
            return buttons | {"back": self._end_the_trial}
        if stage == "teaching" and lesson.now.step == "done":
            buttons["try"] = self._try
        return buttons | lesson.corrections() | (lesson.moves() if stage == "teaching" else {})

    def _word(self) -> str:
        if self._stage != "teaching" or not self._lesson:
            return colours.all_dark() if self._stage == "starting" else "unseen"
        if self._trial:
            return colours.for_a_game(self._lesson, self._trial.letters())
        return colours.for_the_question(self._lesson)

    def _follow(self, keyboard: Description) -> None:
        """Slots mean nothing on a keyboard with other keys."""
        earlier, self._lesson = self._lesson, self._lessons.get(tuple(keyboard.keys))
        if earlier is not self._lesson:
            self._stop(words.ANOTHER_KEYBOARD * bool(earlier and earlier.corrections()))

    def _start(self) -> None:
        self._stage, self._started_at = "starting", self._seconds()

    def _begin(self, keyboard: Description, led_count: int, checksum: int | None) -> None:
        if checksum is None:
            self._stop(words.OLDER_MODULE)
        elif not self._drive.is_the_keyboards(checksum):
            self._stop(words.wrong_drive(self._drive.name))
            self._tell(self._notice)
        else:
            lesson = self._lessons[tuple(keyboard.keys)] = Lesson(keyboard, led_count, self._lesson)
            self._stage, self._lesson, self._checksum = "teaching", lesson, checksum

    def _stop(self, notice: str | None = None) -> None:
        self._stage, self._trial = "paused", None
        self._notice = self._notice if notice is None else notice

    def _take(self, lesson: Lesson, events: list[tuple[int, bool]]) -> None:
        if self._trial:
            self._trial.step(events, self._ms())
            if self._trial.is_over:
                self._end_the_trial()
            return
        for slot, pressed in events:
            lesson.take_a_key(slot, pressed, self._seconds())

    def _try(self) -> None:
        assert self._lesson
        self._trial = Trial(self._lesson.keyboard, self._lesson.now.shape, self._ms())

    def _end_the_trial(self) -> None:
        self._trial = None

    def _save(self) -> None:
        assert self._lesson
        keyboard, now = self._lesson.keyboard, self._lesson.now
        self._stop()
        if not self._drive.is_the_keyboards(self._checksum):  # Drives can be swapped meanwhile.
            self._on_failed(words.wrong_drive(self._drive.name))
            return
        names = {slot: key.legend for slot, key in enumerate(keyboard.keys)}
        shape = now.shape._replace(start=keyboard.start_keys)
        self._stage = "saving"
        self.connection.close()  # Which ends the lesson, before the keyboard reloads.
        text = layout_file(TAUGHT, shape, names, now.leds).decode()
        self._drive.save(text, self._on_saved, self._on_failed)

    def _on_saved(self, notes: list[str]) -> None:
        is_split = self._lesson and any(key.is_right for key in self._lesson.keyboard.keys)
        notes = [*notes, *[words.OTHER_HALF] * bool(is_split), words.EJECT]
        self._stage, self._notice = "saved", " ".join(notes)
        self._tell(self._notice)

    def _on_failed(self, cause: str) -> None:
        self._stop(f"Not saved: {cause.rstrip('.')}. What you taught is kept.")
        self._tell(self._notice)

    def _seconds(self) -> float:
        return self.connection.clock()

    def _ms(self) -> int:
        return int(self._seconds() * 1000) % (1 << 29)
