"""Follows the frames of a keyboard, keeps the results, and tells a page what to show of both."""

from collections.abc import Callable
from datetime import date
from typing import Any

from kmk_mines.shared.catalogue import LANGUAGES, THEMES
from kmk_mines.shared.header import LANGUAGE, MODE, THEME
from kmk_mines.stage.frame import Frame
from kmk_mines.stage.grid import Grid
from kmk_mines_desktop.monitor.attempt import Attempt
from kmk_mines_desktop.monitor.commentary import Comment, Commentary
from kmk_mines_desktop.monitor.faces import Face, Faces
from kmk_mines_desktop.monitor.journal import Journal, Result
from kmk_mines_desktop.monitor.position import GAMES, Position, seed_of
from kmk_mines_desktop.monitor.reading import Reading
from kmk_mines_desktop.monitor.results import tell_results
from kmk_mines_desktop.monitor.shelf import Shelf
from kmk_mines_desktop.monitor.words import Words, as_time
from kmk_mines_desktop.sim.probe import screen_of


class Companion:
    def __init__(self, shelf: Shelf | None = None, today: Callable[[], date] = date.today) -> None:
        """Without a shelf, the results are not kept."""
        self.journal = Journal(shelf or Shelf())
        self.words = Words()
        self.faces: list[Face] = []  # By slot, in a game.
        self.attempt: Attempt | None = None  # The one that is showing.
        self._today = today
        self._reader = Faces()
        self._attempts: dict[tuple[str, bool], Attempt] = {}  # By game, and if it is a day's.
        self._theme, self._size, self._seen_at = THEMES[0], "", 0.0
        self._has_asked = False

    @property
    def shows_a_days_board(self) -> bool:
        return bool(self.attempt and self.attempt.position.day)

    def ask_for_today(self) -> int:
        """Return the seed to give the keyboard."""
        self._has_asked = True
        return seed_of(self._today())

    def see(self, grid: Grid | None, frame: Frame | None, now: float) -> None:
        """Call it for each frame, and with None outside a game. `now` is in seconds."""
        passed, self._seen_at = now - self._seen_at, now
        earlier, self.attempt, self.faces = self.attempt, None, []
        if grid:
            self._size = f"{grid.columns} x {grid.rows}"
        if not (grid and frame):
            return
        self.faces = self._reader.read(frame)
        self._theme = THEMES[frame.header[THEME] % len(THEMES)]
        self.words = Words(LANGUAGES[frame.header[LANGUAGE] % len(LANGUAGES)])
        game = screen_of(frame.header[MODE])
        if game in GAMES and not self._reader.is_panel:
            position = Position.read(game, grid, frame, self.faces)
            if " " not in position.letters:  # Or it is still being painted.
                self.attempt = self._follow(position, earlier, passed)

    def comment(self, reading: Reading, keys: dict[str, str]) -> Comment:
        """`keys` has what to call each control's key."""
        commentary = Commentary(self.words, keys)
        if self.attempt:
            return commentary.on_a_board(self.attempt)
        return commentary.on_a_panel(reading) if reading.is_panel else Comment()

    def state(self, comment: Comment) -> dict[str, Any]:
        attempt = self.attempt
        positions = [attempt.position for attempt in self._attempts.values()]
        return {
            "theme": self._theme,
            "language": self.words.language,
            "mood": comment.mood,
            "clock": "" if not attempt or attempt.time is None else as_time(attempt.time),
            "marks": _marks(attempt) if attempt else {},
            "roles": Commentary(self.words, {}).roles(attempt) if self.faces else {},
            "results": tell_results(self.journal, self.words, self._today(), self._size),
            "unfinished": any(p.has_begun and not p.is_over for p in positions),
        }

    def _follow(self, position: Position, earlier: Attempt | None, passed: float) -> Attempt:
        kind = position.game, bool(position.day)
        attempt = self._attempts.get(kind)
        if attempt and (position == attempt.position or attempt.goes_on_in(position)):
            attempt.follow(position, passed if attempt is earlier else 0)
        else:
            is_whole = not position.has_begun or bool(position.day) and self._has_asked
            attempt = self._attempts[kind] = Attempt(position, is_whole)
            if position.day:
                self.journal.read()
                attempt.is_practice = bool(self.journal.result(position.day, position.size))
        if position.game == "mines" and position.is_over and not attempt.is_counted:
            self._count(attempt)
        return attempt

    def _count(self, attempt: Attempt) -> None:
        position, attempt.is_counted = attempt.position, True
        if position.day:
            percent = min(position.percent_open, 99) if position.is_lost else 100
            result = Result(percent, attempt.time, attempt.hints)
            self.journal.note_day(position.day, position.size, result)
        elif position.is_won and attempt.is_whole and not attempt.hints:
            best = position.size, position.level, position.seconds
            attempt.is_a_record = self.journal.note_time(*best)


def _marks(attempt: Attempt) -> dict[str, str]:
    """By the cell's name."""
    if not (proof := attempt.proof):
        return {}
    marks = dict.fromkeys(proof.clues, "clue") | {proof.cell: "safe"}
    names = {attempt.position.name_of(cell): mark for cell, mark in marks.items()}
    return names | ({"counter": "clue"} if proof.needs_the_count else {})
