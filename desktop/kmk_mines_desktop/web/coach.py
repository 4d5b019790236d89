"""Tells a newcomer what to do next, and why a hold did not start the game."""

from typing import Any

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.key_names import find_slot
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.probe import View
from kmk_mines_desktop.sim.simulator import Simulator

_BACK_TO_IDLE = "Press Skip to idle, and hold it again."


class Coach:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        facts = probe.read_facts(simulator.usb)
        uses_hyper = facts and facts.settings["start"] == "hyper"
        self.hyper_slot = self._find("HYPR") if uses_hyper else None
        self.start_slot = self._find("MINES") if self.hyper_slot is None else self.hyper_slot
        self._held_since: int | None = None
        self._reason = ""

    def notice(self, slot: int, down: bool) -> None:
        """Called just before the keyboard gets the key."""
        screen, now = self._simulator.look().screen, self._simulator.ms
        if screen not in ("awake", "idle"):
            self._held_since, self._reason = None, ""
        elif slot == self.hyper_slot and down:
            self._held_since = now if screen == "idle" else None
            awake = f"The keyboard was awake, so Hyper was just Hyper. {_BACK_TO_IDLE}"
            self._reason = "" if screen == "idle" else awake
        elif self._held_since is not None and slot == self.hyper_slot:
            seconds = (now - self._held_since) // 100 / 10
            self._held_since = None
            self._reason = f"You let go after {seconds} s, which only wakes it. {_BACK_TO_IDLE}"
        elif down:
            cancelled = f"Another key during the hold cancels the start. {_BACK_TO_IDLE}"
            self._reason = "" if self._held_since is None else cancelled
            self._held_since = None

    def progress(self) -> float:
        return round(probe.hold_progress(self._simulator.usb), 2)

    def advice(self, view: View) -> str:
        usb = self._simulator.usb
        facts = probe.read_facts(usb)
        if not (facts and probe.can_play(usb)):
            return "Mines is not running on this keyboard. The serial console may say why."
        if view.controls:
            return _game_advice(view.screen, probe.find_board(usb))
        if "thumbs" in facts.ways:
            return "To play, wait until it is idle, then hold both outer thumb keys together."
        if self.hyper_slot is None:
            where = "" if self.start_slot is None else " It is the marked key."
            return f"Start the game with KC.MINES, or a Hyper key on a layer.{where}"
        if view.screen == "idle":
            self._reason = ""
            seconds = facts.settings["start_ms"] / 1000
            return f"Hold Hyper for {seconds:g} s to play: the marked key, or your own space bar."
        if self._held_since is not None:
            return "Keep holding…"
        return self._reason or "The keyboard is awake and types. A game starts only from idle."

    def _find(self, name: str) -> int | None:
        try:
            return find_slot(self._simulator, name)
        except UserError:
            return None


def _game_advice(name: str, board: Any) -> str:
    if name == "menu":
        return "Tap a tab in the top row, then an item below it. Back returns to your game."
    if name == "mined_out":
        return _mined_out_advice(board)
    if board and board.hit:
        return "That was a mine. New starts again at level 1."
    if board and board.is_won():
        return "Cleared! Next deals a board with one more mine."
    return "Tap a key to open it; hold for a flag. Hold the counter for a hint. Hide types again."


def _mined_out_advice(board: Any) -> str:
    if not board:
        return "Tap one, two or three stars to start a run. The i key explains the game."
    if board.hit:
        return "That was a mine. New returns to the title."
    if board.won:
        return "Through the gate! The outer right thumb key goes on."
    return "Tap a key beside your trail. Numbers count no diagonals. Fetch the key, then the gate."
