"""What the doctor has found, and its reports."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from kmk_mines_desktop.doctor.game import Game
from kmk_mines_desktop.errors import Problem


@dataclass
class Findings:
    facts: dict[str, str]
    problems: list[Problem] = field(default_factory=list)
    obstacles: list[Problem] = field(default_factory=list)  # Those that stand before any game.
    notes: list[str] = field(default_factory=list)  # Worth knowing, but nothing is broken.
    game: Game | None = None

    def problem(self, what: str, fix: str) -> None:
        self.problems.append((what, fix))

    def obstacle(self, what: str, fix: str) -> None:
        self.problem(what, fix)
        self.obstacles.append(self.problems[-1])

    def change_the_fix(self, what: str, fix: str) -> None:
        for listed in (self.problems, self.obstacles):
            listed[:] = [(what, fix) if old[0] == what else old for old in listed]

    @property
    def playable(self) -> bool:
        return bool(self.game and self.game.start and not self.obstacles)

    def verdict(self) -> str:
        if self.game and self.game.start and self.playable:
            return self.game.how_to_play(self.game.start)
        what, fix = self.obstacles[0]
        return f"Not ready to play: {what.rstrip('.?')}.\nNext step: {fix}."

    def after_an_install(self) -> str:
        """The verdict stands for its problem, and any later obstacle can wait."""
        return "\n\n".join(self._body([p for p in self.problems if p not in self.obstacles]))

    def __str__(self) -> str:
        width = max(map(len, self.facts)) + 2
        facts = "\n".join(f"{name + ':':{width}}{fact}" for name, fact in self.facts.items())
        count = len(self.problems)
        *body, verdict = self._body(self.problems)
        total = f"{count or 'No'} problem{'s' * (count != 1)} found."
        return "\n\n".join([facts, *body, f"{total} {verdict}"])

    def as_json(self, as_typed: Callable[[str], str]) -> dict[str, Any]:
        game = self.game
        return {
            "playable": self.playable,
            "grid": game and [[key.in_a_script for key in row] for row in game.grid],
            "controls": game and {name: key.in_a_script for name, key in game.controls.items()},
            "start": game.ways if game else [],
            "start_keys": game and game.start_keys(),
            "link": game and game.link,
            "outputs": game.outputs if game else [],
            "problems": [{"what": what, "fix": as_typed(fix)} for what, fix in self.problems],
        }

    def _body(self, problems: list[Problem]) -> list[str]:
        return [
            *(f"Note: {note}" for note in self.notes),
            *(f"Problem: {what}\n    Fix: {fix}" for what, fix in problems),
            *([self.game.picture()] if self.game else []),
            self.verdict(),
        ]
