"""The results of today's boards and the best times. docs/watch.md has the format."""

import json
from datetime import date, timedelta
from typing import Any, NamedTuple

from kmk_mines_desktop.monitor.shelf import Shelf

FORMAT = 1
_NEWER = "The results are from a newer kmk-mines, so they are left alone and none are kept now."


class Result(NamedTuple):
    percent: int  # Of the safe cells that were opened: 100 is a win.
    seconds: int | None
    hints: int

    @property
    def is_won(self) -> bool:
        return self.percent == 100


class Journal:
    """It reads before each write, since another program or tab may share the shelf."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._days: dict[date, dict[str, Result]] = {}  # Then by the grid's size.
        self._best: dict[str, dict[int, int]] = {}  # Seconds, by size and level.
        self._is_newer = False
        self.read()

    @property
    def trouble(self) -> str:
        return _NEWER if self._is_newer else self._shelf.trouble

    def read(self) -> None:
        if (content := self._shelf.read()) is None:
            return
        try:
            stored = json.loads(content)
            self._is_newer = stored["format"] > FORMAT
            if not self._is_newer:
                self._days, self._best = _read_days(stored["days"]), _read_best(stored["best"])
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            self._shelf.set_aside()

    def result(self, day: date, size: str) -> Result | None:
        return self._days.get(day, {}).get(size)

    def best_times(self, size: str) -> dict[int, int]:
        return dict(sorted(self._best.get(size, {}).items()))

    def streak(self, today: date) -> int:
        """Days in a row with a win. Today breaks nothing until its board has been tried."""
        day, count = today if today in self._days else today - timedelta(1), 0
        while any(result.is_won for result in self._days.get(day, {}).values()):
            day, count = day - timedelta(1), count + 1
        return count

    def note_day(self, day: date, size: str, result: Result) -> None:
        """Only the first try counts."""
        self.read()
        if not self.result(day, size):
            self._days.setdefault(day, {})[size] = result
            self._write()

    def note_time(self, size: str, level: int, seconds: int) -> bool:
        """Return whether it is a record."""
        self.read()
        best = self._best.setdefault(size, {})
        if is_a_record := level not in best or seconds < best[level]:
            best[level] = seconds
            self._write()
        return is_a_record

    def _write(self) -> None:
        days = {
            day.isoformat(): {size: result._asdict() for size, result in results.items()}
            for day, results in sorted(self._days.items())
        }
        if not self._is_newer:
            self._shelf.write(json.dumps({"format": FORMAT, "days": days, "best": self._best}))


def _read_days(stored: Any) -> dict[date, dict[str, Result]]:
    return {
        date.fromisoformat(day): {size: _read_result(**fields) for size, fields in results.items()}
        for day, results in stored.items()
    }


def _read_result(percent: Any, seconds: Any, hints: Any) -> Result:
    return Result(_count(percent), None if seconds is None else _count(seconds), _count(hints))


def _read_best(stored: Any) -> dict[str, dict[int, int]]:
    return {
        size: {int(level): _count(seconds) for level, seconds in times.items()}
        for size, times in stored.items()
    }


def _count(value: Any) -> int:
    if type(value) is not int or value < 0:
        raise ValueError(value)
    return value
