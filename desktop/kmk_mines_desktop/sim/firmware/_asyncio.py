"""The queue that KMK keeps its timers in."""

from dataclasses import dataclass

from kmk_mines_desktop.sim.chip import TICKS_PERIOD, running


@dataclass(eq=False)
class Task:
    coro: object
    ph_key: int = 0


class TaskQueue:
    def __init__(self) -> None:
        self._tasks: list[Task] = []

    def push(self, task: Task, key: int | None = None) -> None:
        self.remove(task)
        task.ph_key = running().ticks_ms() if key is None else key
        place = sum(
            (task.ph_key - other.ph_key) % TICKS_PERIOD < TICKS_PERIOD // 2 for other in self._tasks
        )
        self._tasks.insert(place, task)

    def peek(self) -> Task | None:
        return self._tasks[0] if self._tasks else None

    def pop(self) -> Task:
        return self._tasks.pop(0)

    def remove(self, task: Task) -> None:
        if task in self._tasks:
            self._tasks.remove(task)

    # Only CircuitPython 9 has these names, which KMK used until June 2025.
    push_head = push_sorted = push
    pop_head = pop
