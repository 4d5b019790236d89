"""The monitor's sentences, in the game's language."""

import json
from functools import cache
from pathlib import Path

from kmk_mines.shared.catalogue import LANGUAGES

WORDS = Path(__file__).with_name("words.json")  # `make sheets` writes it from art/languages.


class Words:
    def __init__(self, language: str = LANGUAGES[0]) -> None:
        self.language = language
        self._sentences = _read()[LANGUAGES[0]] | _read().get(language, {})

    def __call__(self, name: str, **values: object) -> str:
        return self._sentences[name].format(**values)


def as_time(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


@cache
def _read() -> dict[str, dict[str, str]]:
    return dict(json.loads(WORDS.read_bytes()))
