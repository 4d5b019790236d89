"""The queue that KMK keeps its timers in."""

from dataclasses import dataclass
from typing import Any

from kmk_mines_desktop.sim.blame import removed
from kmk_mines_desktop.sim.chip import TICKS_PERIOD, running

# KMK used the older names until June 2025. Only CircuitPython 9 has both.
_OLDER_NAMES = {"push_head": "_push", "push_sorted": "_push", "pop_head": "_pop"}
_NEWER_NAMES = {"push": "_push", "pop": "_pop"}


@dataclass(eq=False)
class Task:
    coro: object
    ph_key: int = 0


class TaskQueue:
    def __init__(self) -> None:
        self._tasks: list[Task] = []

    def __getattr__(self, name: str) -> Any:
        major = running().drive.version[0]
        names = (_OLDER_NAMES if major < 10 else {}) | (_NEWER_NAMES if major > 8 else {})
        if name not in names:
            raise removed("TaskQueue", name, major)
        vars(self)[name] = getattr(self, names[name])
        return vars(self)[name]

    def _push(self, task: Task, key: int | None = None) -> None:
        self.remove(task)
        task.ph_key = running().ticks_ms() if key is None else key
        place = sum(
            (task.ph_key - other.ph_key) % TICKS_PERIOD < TICKS_PERIOD // 2 for other in self._tasks
        )
        self._tasks.insert(place, task)

    def peek(self) -> Task | None:
        return self._tasks[0] if self._tasks else None

    def _pop(self) -> Task:
        return self._tasks.pop(0)

    def remove(self, task: Task) -> None:
        if task in self._tasks:
            self._tasks.remove(task)
