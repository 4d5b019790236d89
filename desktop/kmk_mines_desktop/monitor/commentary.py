"""What the monitor says about a screen: a headline, what to do next, and the names of controls."""

from typing import NamedTuple

from kmk_mines.screens.mined_out.board import FIELDS
from kmk_mines_desktop.monitor.attempt import Attempt
from kmk_mines_desktop.monitor.reading import Reading
from kmk_mines_desktop.monitor.words import Words, as_time

_ROLES = {
    "mines": {"counter": "role_hint", "level": "role_menu"},
    "mined_out": {"counter": "role_held", "level": "role_score"},
}


class Comment(NamedTuple):
    headline: str = ""
    help: str = ""
    mood: str = ""  # "won" or "lost"


class Commentary:
    def __init__(self, words: Words, keys: dict[str, str]) -> None:
        """`keys` has what to call each control's key."""
        self._words = words
        self._keys = keys

    def roles(self, attempt: Attempt | None) -> dict[str, str]:
        roles = {"hide": "role_hide"} | (_ROLES[attempt.position.game] if attempt else {})
        if attempt and attempt.position.is_over:
            del roles["counter"]
        return {control: self._words(role) for control, role in roles.items()}

    def on_a_panel(self, reading: Reading) -> Comment:
        if reading.screen == "menu":
            kind = "help_question" if reading.shows("Y") else "help_menu"
            return Comment(self._say("menu"), self._say(kind))
        kind = "help_title" if reading.is_the_title else "help_instructions"
        return Comment("Mined Out", self._say(kind))

    def on_a_board(self, attempt: Attempt) -> Comment:
        is_mines = attempt.position.game == "mines"
        return self._on_mines(attempt) if is_mines else self._on_mined_out(attempt)

    def _on_mines(self, attempt: Attempt) -> Comment:
        position, proof, say = attempt.position, attempt.proof, self._say
        by_count = say("help_count") if proof and proof.needs_the_count else ""
        if position.is_won:
            cleared = say("cleared", time=as_time(position.seconds))
            record = say("record", number=position.level) if attempt.is_a_record else ""
            hints = say("hints", number=attempt.hints) + "." if attempt.hints else ""
            then = say("help_leave" if position.day else "help_next")
            return Comment(_join(cleared, record, hints), then, "won")
        if position.is_lost:
            then = say("help_leave" if position.day else "help_again")
            move = say("help_lost") if proof else ""
            return Comment(self._timed("lost", attempt), _join(move, by_count, then), "lost")
        daily = "practice" if attempt.is_practice else "today"
        headline = say(daily) if position.day else say("level", number=position.level)
        if not position.has_begun:
            halves = say("help_halves") if position.is_split else ""
            return Comment(headline, _join(say("help_first"), halves))
        if position.hint is None:
            return Comment(headline, say("help_mines"))
        hint = say("help_safe" if "?" in position.letters else "help_wrong_flag")
        return Comment(headline, _join(hint, say("help_proof") if proof else "", by_count))

    def _on_mined_out(self, attempt: Attempt) -> Comment:
        position, say = attempt.position, self._say
        if not position.is_over:
            return Comment(say("field", number=position.level), say("help_field"))
        headline = self._timed("lost" if position.is_lost else "through", attempt)
        if position.is_won and position.level < FIELDS:
            return Comment(headline, say("help_next_field"), "won")
        score = say("high_score" if position.is_a_high_score else "score", number=position.score)
        mood = "lost" if position.is_lost else "won"
        return Comment(_join(headline, score), say("help_to_title"), mood)

    def _timed(self, name: str, attempt: Attempt) -> str:
        time = "" if attempt.time is None else self._say("time", time=as_time(attempt.time))
        return _join(self._say(name), time)

    def _say(self, name: str, **values: object) -> str:
        return self._words(name, **self._keys, **values)


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
