"""The journal in words, and a day's result as text to pass on."""

from datetime import date
from typing import Any

from kmk_mines_desktop.monitor.journal import Journal, Result
from kmk_mines_desktop.monitor.words import Words, as_time

_SQUARES = 10


def tell_results(journal: Journal, words: Words, today: date, size: str) -> dict[str, Any]:
    if not size:
        return {"trouble": journal.trouble}
    result, streak = journal.result(today, size), words("streak", number=journal.streak(today))
    times = journal.best_times(size).items()
    return {
        "trouble": journal.trouble,
        "today": f"{words('today')}: {_outcome(result, words)}",
        "streak": streak,
        "best": [f"{words('level', number=level)}: {as_time(seconds)}" for level, seconds in times],
        "text": _to_copy(result, words, f"Mines {today}, {size}", streak) if result else "",
        "labels": {name: words(name) for name in ("best_times", "copy", "copied")},
    }


def _outcome(result: Result | None, words: Words) -> str:
    if not result:
        return words("today_open")
    if result.is_won:
        outcome = words("today_won", time=as_time(result.seconds or 0))
    else:
        outcome = words("today_lost", number=result.percent)
    return f"{outcome} · {words('hints', number=result.hints)}" if result.hints else outcome


def _to_copy(result: Result, words: Words, title: str, streak: str) -> str:
    """The squares are how much was opened, not where."""
    squares = "🟩" * (min(result.percent, 100) * _SQUARES // 100) + "💥" * (not result.is_won)
    return "\n".join((title, squares.ljust(_SQUARES, "⬜"), _outcome(result, words), streak))
