"""The simulator on the wall clock, behind the page. A server and the site's worker both run it."""

import time
from typing import Any

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.monitor.companion import Companion
from kmk_mines_desktop.run.nvm_file import NvmFile
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.simulator import Simulator
from kmk_mines_desktop.web.coach import Coach
from kmk_mines_desktop.web.computer import Computer
from kmk_mines_desktop.web.hands import Hands
from kmk_mines_desktop.web.scene import Scene
from kmk_mines_desktop.web.visitor import BadMessage, Visitor

_LONGEST_CATCH_UP_MS = 250  # A computer that has slept does not replay the night.
_STEPS_TO_IDLE = 3  # From a game: its timeout, then the legends' two seconds.
_SETTLE_MS = 50
_LAST_MOVE_MS = 300  # For a tap to be played out.


class PlayPage:
    def __init__(
        self,
        simulator: Simulator,
        computer: Computer,
        nvm: NvmFile,
        companion: Companion | None = None,
    ) -> None:
        self.companion = companion or Companion()
        self.simulator = simulator
        self.computer = computer
        self.coach = Coach(simulator)
        self.failure: str | None = None
        self._nvm = nvm
        self._hands = Hands(simulator, self.coach.notice)
        self._held: dict[Visitor, set[int]] = {}
        self._had_visitors = False
        self.skip_to_idle()
        self.scene = Scene(simulator, self.coach.start_slots)
        self._caught_up_ms = _wall_ms()

    def catch_up(self, has_visitors: bool = True) -> None:
        now = _wall_ms()
        behind, self._caught_up_ms = now - self._caught_up_ms, now
        if has_visitors:
            self._run(min(behind, _LONGEST_CATCH_UP_MS))
        elif self._had_visitors:
            self._finish_saving()
        self._had_visitors = has_visitors

    def skip_to_idle(self) -> None:
        simulator = self.simulator
        for slot in list(self._hands.down):
            self._hands.drop(slot)
        for _ in range(_STEPS_TO_IDLE):
            simulator.wait(_SETTLE_MS)
            if simulator.look().screen != "idle":
                simulator.jump(probe.time_left(simulator.usb))
        simulator.wait(_SETTLE_MS)

    def state(self) -> dict[str, Any]:
        usb, companion = self.simulator.usb, self.companion
        companion.see(probe.find_grid(usb), probe.find_frame(usb), self.simulator.ms / 1000)
        reading = self.scene.read(self.simulator.look())
        keys = {name: companion.words(f"the_{name}") for name in ("counter", "level", "new")}
        comment = companion.comment(reading, keys)
        return {
            "board": self.scene.board(),
            "screen": reading.screen,
            "advice": self.failure or self.coach.advice(reading, comment.help),
            "headline": comment.headline,
            "faces": [face.for_a_page() for face in companion.faces],
            **companion.state(comment),
            "notice": self._nvm.trouble,
            "progress": self.coach.progress(),
            "marked": self.coach.is_worth_marking(),
            "down": sorted(self._hands.down),
            **self.computer.state(),
            **self.scene.state(reading),
        }

    def receive(self, visitor: Visitor, message: object) -> None:
        if self.failure:
            return
        match message:
            case {"slot": int(slot), **gesture} if 0 <= slot < len(self.simulator.keys):
                self.catch_up()
                self._move(slot, gesture, self._held.setdefault(visitor, set()))
            case {"skip": "idle"}:
                self.skip_to_idle()
            case {"button": "play"}:
                if probe.can_play(self.simulator.usb) and not probe.is_playing(self.simulator.usb):
                    probe.request_start(self.simulator.usb)
            case {"button": "today"}:
                if probe.can_play(self.simulator.usb):
                    probe.open_a_days_board(self.simulator.usb, self.companion.ask_for_today())
            case _:
                raise BadMessage("not a key or a button")

    def forget(self, visitor: Visitor) -> None:
        for slot in self._held.pop(visitor, ()):
            self._hands.drop(slot)

    def close(self) -> None:
        self._finish_saving()

    def _finish_saving(self) -> None:
        """The clock stands still while no page is open, so the module's moment would not come."""
        self._run(_LAST_MOVE_MS)
        probe.finish_saving(self.simulator.usb)
        self._run(0)

    def _move(self, slot: int, gesture: dict[Any, Any], held: set[int]) -> None:
        match gesture:
            case {"down": True, "start": True} if self.coach.would_start(self.simulator.look()):
                held.add(slot)
                self._hands.press(slot, self.coach.start_slots)  # A mouse has but one finger.
            case {"down": True}:
                held.add(slot)
                self._hands.press(slot)
            case {"down": False} if isinstance(ms := gesture.get("ms"), int | None):
                held.discard(slot)
                self._hands.release(slot, ms)
            case {"gesture": "cancel"}:
                held.discard(slot)
                self._hands.cancel(slot)
            case {"gesture": "drop"}:
                held.discard(slot)
                self._hands.drop(slot)
            case {"gesture": "hold"}:
                self._hands.hold(slot)
            case _:
                raise BadMessage("not a press, a release or a gesture")

    def _run(self, ms: int) -> None:
        if self.failure:
            return
        try:
            self.simulator.wait(ms)
            self._nvm.save()
        except UserError as error:
            self.failure = str(error)
        self.computer.take_reports(*self.simulator.host.collect())


def _wall_ms() -> int:
    return time.monotonic_ns() // 1_000_000
