"""The data of the monitor package: how each face is drawn, and each language's sentences."""

import json
from pathlib import Path
from string import Formatter

from kmk_mines.shared.catalogue import LANGUAGES
from kmk_mines_desktop.monitor.faces import DRAWINGS
from kmk_mines_desktop.monitor.words import WORDS
from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets.look import read_toml
from kmk_mines_desktop.sheets.pages import pages


def build_monitor_data() -> dict[Path, bytes]:
    drawings = {mode: [face.drawing for face in page.faces] for mode, page in pages().items()}
    lines = (f'"{mode}": {json.dumps(faces)}' for mode, faces in sorted(drawings.items()))
    sentences = {language: _sentences(language) for language in LANGUAGES}
    return {
        DRAWINGS: ("{\n" + ",\n".join(lines) + "\n}\n").encode(),
        WORDS: (json.dumps(sentences, ensure_ascii=False, indent=0) + "\n").encode(),
    }


def _sentences(language: str) -> dict[str, str]:
    english, own = (
        read_toml(ART / "languages" / f"{name}.toml").get("monitor", {})
        for name in (LANGUAGES[0], language)
    )
    for name, sentence in own.items():
        if name not in english:
            raise ValueError(f"{language}.toml: {LANGUAGES[0]}.toml has no sentence {name}")
        if not isinstance(sentence, str) or _blanks(sentence) != _blanks(english[name]):
            blanks = " ".join(sorted(_blanks(english[name]))) or "no braces"
            raise ValueError(f"{language}.toml: {name} must be a text in quotes, with {blanks}")
    return dict(own)


def _blanks(sentence: str) -> set[str]:
    try:
        return {f"{{{name}}}" for _, name, _, _ in Formatter().parse(sentence) if name is not None}
    except ValueError:
        return {"an unmatched brace"}
