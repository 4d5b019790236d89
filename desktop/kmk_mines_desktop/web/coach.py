"""Tells a newcomer what to do next, and why a hold did not start the game."""

from typing import NamedTuple

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.monitor.reading import Reading
from kmk_mines_desktop.show.key_names import find_on_a_layer, find_slot, legend
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.simulator import Simulator

_BACK_TO_IDLE = "Press Skip to idle, and hold it again."
_AWAKE = "The keyboard is awake and types. Press Play, or Skip to idle and hold {}."
_WAY_BACK = "then change Idle in the menu."


class _Hold(NamedTuple):
    """A start by holding keys, and the words for it."""

    slots: tuple[int, ...]
    name: str
    how: str  # With a place for the seconds.
    when_awake: str
    needs_idle: bool = True


class Coach:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._hold = self._find_the_hold()
        self.start_slots = self._hold.slots if self._hold else self._find("MINES")
        self._held_since: int | None = None
        self._reason = ""
        self._was_idle = False
        self._has_played = False
        self._or_mines_key = self._name_the_mines_key()

    def notice(self, slot: int, down: bool) -> None:
        """Called just before the keyboard gets the key."""
        screen, now = self._simulator.look().screen, self._simulator.ms
        self._follow(screen)
        hold = self._hold if self._hold and slot in self._hold.slots else None
        if screen not in ("awake", "idle"):
            self._held_since, self._reason = None, ""
        elif hold and down:
            counts = screen == "idle" or not hold.needs_idle
            self._held_since = now if counts else None
            awake = f"The keyboard was awake, so {hold.when_awake}. {_BACK_TO_IDLE}"
            self._reason = "" if counts else awake
        elif hold and self._held_since is not None:
            seconds = (now - self._held_since) // 100 / 10
            self._held_since = None
            advice = _BACK_TO_IDLE if hold.needs_idle else "Hold it for longer."
            self._reason = f"You let go after {seconds} s, which starts nothing. {advice}"
        elif down:
            cancelled = f"Another key during the hold cancels the start. {_BACK_TO_IDLE}"
            self._reason = "" if self._held_since is None else cancelled
            self._held_since = None

    def would_start(self, view: probe.View) -> bool:
        """Whether a hold of `start_slots` that begins now would count."""
        at_any_time = self._hold and not self._hold.needs_idle
        return view.screen == "idle" or bool(at_any_time) and view.screen == "awake"

    def progress(self) -> float:
        return round(probe.hold_progress(self._simulator.usb), 2)

    def is_worth_marking(self) -> bool:
        """Whether `start_slots` would start a game."""
        facts = probe.read_facts(self._simulator.usb)
        return bool(facts and not (self._hold and facts.settings["idle_style"] == "iddqd"))

    def advice(self, reading: Reading, in_a_game: str) -> str:
        self._follow(reading.screen)
        usb = self._simulator.usb
        facts = probe.read_facts(usb)
        if not (facts and probe.can_play(usb)):
            why_off = probe.find_guard(usb) and probe.read_notes(usb)[0]
            return "Mines is not running on this keyboard" + (
                f": {why_off[1]}." if why_off else "."
            )
        if reading.keys:
            self._has_played = True
            return in_a_game
        if facts.settings["idle_style"] == "iddqd":
            return (
                f"Behind IDDQD no hold starts a game. Press Play{self._or_mines_key}, {_WAY_BACK}"
            )
        kept = "Your game is kept. " * self._has_played
        if not self._hold:
            where = " It is the marked key." * bool(self.start_slots)
            return f"{kept}Start with Play, KC.MINES, or a Hyper key on a layer.{where}"
        how = self._hold.how.format(facts.settings["start_ms"] / 1000)
        if reading.screen == "idle":
            return kept + how
        if self._held_since is not None:
            return "Keep holding…"
        awake = _AWAKE.format(self._hold.name) if self._hold.needs_idle else how
        return self._reason or kept + awake

    def _follow(self, screen: str) -> None:
        """A reason lasts until the next idle. A quick tap gives one before this idle has ended."""
        if screen == "idle" and not self._was_idle:
            self._reason = ""
        self._was_idle = screen == "idle"

    def _find_the_hold(self) -> _Hold | None:
        if not (facts := probe.read_facts(self._simulator.usb)):
            return None
        if facts.settings["start"] == "hyper" and (slots := self._find("HYPR")):
            how = "Hold Hyper for {:g} s to play: the marked key, or your space bar."
            return _Hold(slots, "Hyper", how, "Hyper was just Hyper")
        if facts.start_slots:
            how = "Hold both marked keys for {:g} s to play. Here either one, or Space, holds both."
            pair = facts.start_slots[0], facts.start_slots[-1]
            return _Hold(pair, "a marked key", how, "that key typed", "keys" not in facts.ways)
        return None

    def _find(self, name: str) -> tuple[int, ...]:
        try:
            return (find_slot(self._simulator, name),)
        except UserError:
            return ()

    def _name_the_mines_key(self) -> str:
        if not (found := find_on_a_layer(self._simulator, "MINES")):
            return ""
        layer, slot = found
        where = f"layer {layer}, {legend(self._simulator, slot)}" if layer else "on the base layer"
        return f" or KC.MINES ({where})"
