"""The simulator on the wall clock, and each open page's share of it."""

import json
import time
from typing import Any

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.launch import Options, launch
from kmk_mines_desktop.sim.probe import time_left
from kmk_mines_desktop.web.coach import Coach
from kmk_mines_desktop.web.computer import Computer
from kmk_mines_desktop.web.scene import Scene

_LONGEST_CATCH_UP_MS = 250  # A computer that has slept does not replay the night.
_STEPS_TO_IDLE = 3  # From a game: its timeout, then the legends' two seconds.
_SETTLE_MS = 50


class BadMessage(Exception):
    pass


class LiveKeyboard:
    def __init__(self, options: Options) -> None:
        self.computer = Computer()
        self.simulator, self._nvm = launch(options, self.computer.take_console)
        self.coach = Coach(self.simulator)
        self.scene = Scene(self.simulator, self.coach.start_slot)
        self.down: set[int] = set()
        self.failure: str | None = None
        self._caught_up_ms = _wall_ms()
        self.skip_to_idle()

    def catch_up(self, paused: bool = False) -> None:
        now = _wall_ms()
        behind, self._caught_up_ms = now - self._caught_up_ms, now
        if paused or self.failure:
            return
        try:
            self.simulator.wait(min(behind, _LONGEST_CATCH_UP_MS))
            self._nvm.save()
        except UserError as error:
            self.failure = str(error)
        self.computer.take_reports(*self.simulator.host.collect())

    def switch(self, slot: int, down: bool) -> None:
        if down != (slot in self.down):
            self.catch_up()
            self.down ^= {slot}
            self.coach.notice(slot, down)
            self.simulator.switch(slot, down)

    def skip_to_idle(self) -> None:
        simulator = self.simulator
        for slot in list(self.down):
            self.switch(slot, False)
        for _ in range(_STEPS_TO_IDLE):
            simulator.wait(_SETTLE_MS)
            if simulator.look().screen != "idle":
                simulator.jump(time_left(simulator.usb))
        simulator.wait(_SETTLE_MS)

    def state(self) -> dict[str, Any]:
        view = self.simulator.look()
        return {
            "board": self.scene.board,
            "screen": view.screen,
            "advice": self.failure or self.coach.advice(view),
            "progress": self.coach.progress(),
            "down": sorted(self.down),
            **self.computer.state(),
            **self.scene.state(view),
        }


class Visitor:
    """One open page: it is sent only what has changed, and its keys come up when it leaves."""

    def __init__(self, keyboard: LiveKeyboard) -> None:
        self._keyboard = keyboard
        self._known: dict[str, Any] = {}
        self._held: set[int] = set()

    def news(self) -> dict[str, Any]:
        state = self._keyboard.state()
        news = {name: value for name, value in state.items() if self._known.get(name) != value}
        self._known = state
        return news

    def receive(self, text: str) -> None:
        keyboard = self._keyboard
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            raise BadMessage("not JSON") from None
        match message:
            case {"slot": int(slot), "down": bool(down)} if (
                0 <= slot < len(keyboard.simulator.keys)
            ):
                (self._held.add if down else self._held.discard)(slot)
                keyboard.switch(slot, down)
            case {"skip": "idle"}:
                keyboard.skip_to_idle()
            case _:
                raise BadMessage("not a key or a button")

    def leave(self) -> None:
        for slot in self._held:
            self._keyboard.switch(slot, False)


def _wall_ms() -> int:
    return time.monotonic_ns() // 1_000_000
