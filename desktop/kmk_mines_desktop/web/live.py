"""The simulator on the wall clock, behind the page."""

import time
from pathlib import Path
from typing import Any

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.launch import Options, launch
from kmk_mines_desktop.sim.probe import time_left
from kmk_mines_desktop.sim.pseudo_terminal import PseudoTerminal
from kmk_mines_desktop.web.coach import Coach
from kmk_mines_desktop.web.computer import Computer
from kmk_mines_desktop.web.scene import Scene
from kmk_mines_desktop.web.visitor import BadMessage, Visitor

_LONGEST_CATCH_UP_MS = 250  # A computer that has slept does not replay the night.
_STEPS_TO_IDLE = 3  # From a game: its timeout, then the legends' two seconds.
_SETTLE_MS = 50
_NOTICE_MS = 150  # For the keyboard to see that its terminal has gone.


class LiveKeyboard:
    def __init__(self, options: Options, serial: Path | None = None) -> None:
        self.computer = Computer()
        self._port: PseudoTerminal | None = None
        self.simulator, self._nvm = launch(options, self._take_console)
        self.coach = Coach(self.simulator)
        self.scene = Scene(self.simulator, self.coach.start_slot)
        self.down: set[int] = set()
        self.failure: str | None = None
        self._held: dict[Visitor, set[int]] = {}
        self._caught_up_ms = _wall_ms()
        self.skip_to_idle()
        if serial:
            self._port = PseudoTerminal(serial)
            self.simulator.host.terminal_open = False
            self.simulator.wait(_NOTICE_MS)

    def catch_up(self, has_visitors: bool = True) -> None:
        now = _wall_ms()
        behind, self._caught_up_ms = now - self._caught_up_ms, now
        if self.failure or not (has_visitors or self._port):
            return
        try:
            self.simulator.wait(min(behind, _LONGEST_CATCH_UP_MS))
            self._nvm.save()
        except UserError as error:
            self.failure = str(error)
        if self._port:
            self._port.exchange(self.simulator.host)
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

    def receive(self, visitor: Visitor, message: object) -> None:
        match message:
            case {"slot": int(slot), "down": bool(down)} if 0 <= slot < len(self.simulator.keys):
                held = self._held.setdefault(visitor, set())
                (held.add if down else held.discard)(slot)
                self.switch(slot, down)
            case {"skip": "idle"}:
                self.skip_to_idle()
            case _:
                raise BadMessage("not a key or a button")

    def forget(self, visitor: Visitor) -> None:
        for slot in self._held.pop(visitor, ()):
            self.switch(slot, False)

    def close(self) -> None:
        if self._port:
            self._port.close()

    def _take_console(self, data: bytes) -> None:
        (self._port.write if self._port else self.computer.take_console)(data)


def _wall_ms() -> int:
    return time.monotonic_ns() // 1_000_000
