"""Boots a drive in the simulator, types, and plays. It only collects facts."""

import re
from collections.abc import Generator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from kmk_mines.resident.keys import split_modifiers
from kmk_mines_desktop.circuitpy.source_text import code_of
from kmk_mines_desktop.doctor.console import BootFile, try_the_boot_file
from kmk_mines_desktop.doctor.first_game import describe_the_game, play_once
from kmk_mines_desktop.doctor.game import Game
from kmk_mines_desktop.doctor.start_keys import Pair, choose_start_keys
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.shape import find_chart
from kmk_mines_desktop.shape.rectangle import Chart, Shape
from kmk_mines_desktop.shape.sketch import Sketch, sketch_keyboard
from kmk_mines_desktop.show.key_names import base_layer
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.blame import BootError
from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.grid_rows import in_rows
from kmk_mines_desktop.sim.kmk_source import find_kmk
from kmk_mines_desktop.sim.simulator import Setup, Simulator

_Result = TypeVar("_Result")
_LIBRARIES = ("neopixel", "adafruit_displayio_ssd1306", "adafruit_display_text")
_KEYS_A_HALF = 4
_TAP_MS, _PAUSE_MS = 20, 100  # The pause outlasts a combo's wait.


class Fault(NamedTuple):
    cause: str
    is_gap: bool  # The simulator's own.


@dataclass
class Rehearsal:
    kmk: str
    borrows_kmk: bool
    fault: Fault | None = None  # What kept it from booting, or stopped it later.
    typed: dict[int, list[list[int]]] = field(default_factory=dict)  # Reports, by slot.
    mines_is_in: str = ""  # "modules" or "extensions".
    dropped: dict[str, Fault] = field(default_factory=dict)  # By KMK, as they did not boot.
    boot_file_fault: Fault | None = None
    boot_file: BootFile = BootFile()
    libraries: list[str] = field(default_factory=list)
    autoreload: bool = True
    why_off: tuple[str, str] | None = None  # The module's own note.
    notes: list[tuple[str, str]] = field(default_factory=list)
    game: Game | None = None
    shape: Shape | None = None  # As the module has it.
    names_a_layout: bool = False  # In the keymap or its board, rather than in mines_layout.py.
    sketch: Sketch | None = None
    chart: Chart | None = None
    start_keys: Pair | None = None  # The best two, if the keymap needs any.

    def types_as(self, earlier: "Rehearsal") -> bool:
        return all(self.typed.get(slot) == reports for slot, reports in earlier.typed.items())


class Trial(NamedTuple):
    """A rehearsal that is yet to be run."""

    root: Path
    drive: Drive
    files: dict[str, bytes]  # Of the keymap.
    only_typing: bool

    def given_up(self, cause: str) -> Rehearsal:
        return Rehearsal(str(self.drive.kmk), self.drive.borrows_kmk, Fault(cause, True))


# Work that yields each trial and is sent its outcome. A keymap may do anything, or loop for ever,
# so the caller runs it apart: the command in a process, and the site in a sandbox.
Rehearsing = Generator[Trial, Rehearsal, _Result]


def trial_of(volume: Volume, kmk: Path | None, only_typing: bool = False) -> Trial:
    drive = Drive.from_folder(volume.root, find_kmk(kmk, volume.root))
    return Trial(volume.root, drive, volume.keymap_files(), only_typing)


def rehearse(trial: Trial) -> Rehearsal:
    drive, files = trial.drive, trial.files
    code = "\n".join(map(code_of, files.values()))
    spelt = None if trial.only_typing else list(dict.fromkeys(re.findall(r"\bKC\.(\w+)", code)))
    found = Rehearsal(str(drive.kmk), drive.borrows_kmk)
    if spelt is not None or drive.has_another_release:
        drive.use_our_module()
    try:
        simulator = _boot(drive)
        _look_at_the_boot(simulator, spelt or [], found)
        found.typed = _type(simulator)
        if spelt is not None and not simulator.usb.hardware:  # Whose shape is known.
            found.sketch = sketch_keyboard(simulator, files, spelt)
            found.chart = find_chart(found.sketch)
        if spelt is not None and found.mines_is_in:
            _look_at_the_module(simulator, spelt, found)
        for half in simulator.halves.values():
            if stop := half.hung or half.crash:
                raise stop
    except BootError as error:
        # Some older KMKs crash for want of a module that only the simulator could not start.
        gaps = (fault for fault in found.dropped.values() if fault.is_gap)
        found.fault, found.typed = next(gaps, _fault(error)), {}
    except Exception as error:  # A keymap can be of any shape, and the simulator expects a few.
        found.fault, found.typed = Fault(f"{type(error).__name__}: {error}", True), {}
    return found


def _boot(drive: Drive) -> Simulator:
    simulator = Simulator(Setup(drive), lambda printed: None)
    if simulator.usb.expects_usb_on == "right":
        return Simulator(Setup(drive, usb="right"), lambda printed: None)
    return simulator


def _look_at_the_boot(simulator: Simulator, spelt: list[str], found: Rehearsal) -> None:
    usb = simulator.usb
    found.mines_is_in = probe.list_that_holds_mines(usb)
    found.dropped = {name: _fault(error) for name, error in usb.dropped.items()}
    found.boot_file_fault = _fault(usb.boot_file_fault) if usb.boot_file_fault else None
    found.libraries = [name for name in _LIBRARIES if name in usb.chip.modules]
    found.autoreload = usb.chip.options.autoreload
    if not (usb.chip.options.console and usb.chip.options.shows_the_drive):
        found.boot_file = try_the_boot_file(simulator, spelt)


def _look_at_the_module(simulator: Simulator, spelt: list[str], found: Rehearsal) -> None:
    layers = simulator.usb.keyboard.active_layers[:]
    if found.sketch and probe.needs_start_keys(simulator.usb):
        found.start_keys = choose_start_keys(simulator, found.sketch)
    probe.skip_to_idle(simulator.usb)
    simulator.wait(300)
    if facts := probe.read_facts(simulator.usb):
        grid = facts.grid
        found.shape = Shape(in_rows(grid.slots, grid.columns), list(grid.controls))
        found.game = describe_the_game(simulator, facts, spelt)
        play_once(simulator, facts, found.game, spelt)
    found.names_a_layout = probe.names_a_layout(simulator.usb)
    found.why_off, found.notes = probe.read_notes(simulator.usb)
    found.libraries = [name for name in _LIBRARIES if name in simulator.usb.chip.modules]
    if simulator.usb.keyboard.active_layers == layers:
        again = _type(simulator)
        found.typed = {slot: keys for slot, keys in found.typed.items() if again.get(slot) == keys}


def _type(simulator: Simulator) -> dict[int, list[list[int]]]:
    """A few plain keys of each half. Those that reach the computer are the result."""
    usages = [split_modifiers(key) for key in base_layer(simulator)]
    plain = [slot for slot, (bits, usage) in enumerate(usages) if usage > 0 and not bits]
    typed = {}
    for side in simulator.halves:
        for slot in [slot for slot in plain if simulator.keys[slot].side == side][:_KEYS_A_HALF]:
            simulator.host.collect()
            for closed, ms in ((True, _TAP_MS), (False, _PAUSE_MS)):
                simulator.switch(slot, closed)
                simulator.wait(ms)
            if reports := simulator.host.collect()[0]:
                typed[slot] = reports
    return typed


def _fault(error: BootError) -> Fault:
    return Fault(error.cause, error.is_gap)
