"""The command's messages as the page says them: a button in place of each command that has one."""

import re

from kmk_mines_desktop.drive.advice import RUN_WATCH
from kmk_mines_desktop.sim.kmk_source import HOW_TO_GET
from kmk_mines_desktop.site.installer.snapshot import HOME

_TEACH = "press “That is not my keyboard”"
_ON_THE_PAGE = {
    RUN_WATCH: "Open the game on this site, press Connect, and then Play.",
    HOW_TO_GET: "the drive has none as .py files, and only the command can borrow one",
    "run `kmk-mines watch`": "open the game on this site",
    "run `kmk-mines install` again": "install it again",
    "run `kmk-mines install`": "press Install",
    "run `kmk-mines setup`": _TEACH,
    "run the same command on its drive": "choose its drive here",
    "run the command again": "choose the drive again",
    "with `kmk-mines play`": "on this site's first page",
    "with `kmk-mines install`": "on the page for installing",
    "add --board": "use the command `kmk-mines install --board`",
}
_PHRASES = re.compile("|".join(map(re.escape, _ON_THE_PAGE)), re.IGNORECASE)
_BY_LOWER_CASE = {phrase.lower(): words for phrase, words in _ON_THE_PAGE.items()}


def for_the_page(text: str) -> str:
    def reworded(found: re.Match[str]) -> str:
        words = _BY_LOWER_CASE[found[0].lower()]
        return _capitalised(words) if found[0][0].isupper() else words

    return _PHRASES.sub(reworded, text).replace(f"{HOME}/", "")


def as_a_sentence(text: str) -> str:
    """A file's name at its start keeps its case."""
    words = for_the_page(text).rstrip(".") + "."
    return _capitalised(words) if re.match(r"[a-z]+[ ,]", words) else words


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
