"""Boots the drive in the simulator, starts a game, and reports what the module made of it."""

import re
import threading
from pathlib import Path

from kmk_mines_desktop.doctor.files import RUN_INSTALL
from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.doctor.reset_keys import live_reset_keys
from kmk_mines_desktop.drive.advice import ADD_HYPER
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.kmk_source import find_kmk
from kmk_mines_desktop.sim.probe import find_mines
from kmk_mines_desktop.sim.simulator import Setup, Simulator
from kmk_mines_desktop.source_text import code_of

PATIENCE_SECONDS = 30
_SUMMARY = re.compile(r"Mines: [\w ]+, ([\w-]+) link, (\d+ x \d+) on ([^,]+), (.*)")
_LIBRARIES = ("neopixel", "adafruit_displayio_ssd1306", "adafruit_display_text")
_BARS_HYPER = {"start": "key", "idle_style": "iddqd"}
_MPY_HEADER = b"C\x06"  # CircuitPython 9 and 10.
_IN_THE_SIMULATOR = "If the real keyboard types, this may be something that the simulator lacks"


def try_the_keymap(volume: Volume, kmk: Path | None, findings: Findings) -> None:
    drive = Drive.from_folder(volume.root, find_kmk(kmk, volume.root))
    findings.facts["Simulated on"] = str(drive.kmk)
    console = bytearray()
    try:
        simulator = _boot_in_time(drive, console)
    except UserError as error:
        findings.problem(str(error), f"correct that. {_IN_THE_SIMULATOR}")
        return
    _check_libraries(volume, simulator, findings)
    if not any(type(module).__name__ == "Mines" for module in simulator.usb.keyboard.modules):
        findings.problem("the keymap does not add Mines to keyboard.modules", RUN_INSTALL)
        return
    text = re.sub(
        r"\x1b\[2J|\x1b\[\d+;1H.*?\x1b\[K\x1b\[\d+;1H", "", console.decode(errors="replace")
    )
    _read_console(text.replace("\r", ""), findings)
    if findings.facts.get("Link") == "one-way":
        _check_one_way_link(simulator, findings)
    if "Start" in findings.facts and (mines := find_mines(simulator.usb)):
        _check_start_key(volume, mines.settings, findings)


def _boot_in_time(drive: Drive, console: bytearray) -> Simulator:
    """In a thread that can be left behind, since a keymap may loop for ever."""
    outcome: list[Simulator | Exception] = []

    def boot() -> None:
        try:
            outcome.append(_boot_and_play(drive, console))
        except Exception as error:
            outcome.append(error)

    thread = threading.Thread(target=boot, daemon=True)
    thread.start()
    thread.join(PATIENCE_SECONDS)
    if not outcome:
        raise UserError(f"the keymap is still busy booting after {PATIENCE_SECONDS} s")
    if isinstance(outcome[0], Exception):
        raise outcome[0]
    return outcome[0]


def _boot_and_play(drive: Drive, console: bytearray) -> Simulator:
    simulator = Simulator(Setup(drive), console.extend)
    if simulator.usb.expects_usb_on == "right":
        console.clear()
        simulator = Simulator(Setup(drive, usb="right"), console.extend)
    if mines := find_mines(simulator.usb):
        mines.modes.start_requested = True  # Outputs and their libraries load only for a game.
        simulator.wait(500)
    return simulator


def _read_console(text: str, findings: Findings) -> None:
    for line in dict.fromkeys(re.findall(r"(?m)^Mines\b.*", text)):
        message = line.removeprefix("Mines: ")
        if summary := _SUMMARY.fullmatch(line):
            link, grid, outputs, start = summary.groups()
            findings.facts |= {
                "Grid": grid,
                "Start": start.removeprefix("start with ").partition(":")[0],
                "Link": "none" if link == "no" else link,
                "Outputs": outputs,
            }
        elif message.startswith(("the grid is a guess", "the LEDs stay unused")):
            findings.notes.append(message)
        elif "until the next restart" in message:
            cause = re.findall(r"(?m)^\w*(?:Error|Exception)\b.*", text)[-1:] or ["a fault"]
            findings.problem(
                f"Mines stops with {cause[0]}", f"{RUN_INSTALL}; if it stays, report it"
            )
        elif not message.startswith("MINES_"):  # The check of settings.toml has named the line.
            findings.problem(message, "change the arguments of Mines(), as docs/settings.md shows")
    if findings.facts.get("Outputs") == "console":
        findings.notes.append("With no lights to play on, a game needs an open serial terminal.")


def _check_start_key(volume: Volume, settings: dict[str, object], findings: Findings) -> None:
    code = "\n".join(map(code_of, volume.keymap_files().values()))
    start = findings.facts["Start"]
    barred = [f'MINES_{k.upper()} = "{v}"' for k, v in _BARS_HYPER.items() if settings[k] == v]
    if "KC.MINES" in code and "KC.MINES" not in start:
        fix = "move `from kmk_mines import Mines` above the keymap"
        findings.problem("KC.MINES is used before it exists, so that key does nothing", fix)
    elif "KC.MINES" not in start and barred:
        findings.problem(f"with {barred[0]}, Hyper starts no game", "put KC.MINES in the keymap")
    elif start == "no start key":
        findings.problem("no key starts a game", ADD_HYPER)


def _check_one_way_link(simulator: Simulator, findings: Findings) -> None:
    if keys := live_reset_keys(simulator):
        findings.problem(
            f"on this one-way link, the far half can still fire {', '.join(keys)} in a game",
            "move each to the half with USB, or to a layer that only that half's keys reach",
        )
    if "LEDs" in findings.facts["Outputs"] and "OLED" not in findings.facts["Outputs"]:
        findings.notes.append("Only one half's LEDs can show a game, so it needs an open terminal.")


def _check_libraries(volume: Volume, simulator: Simulator, findings: Findings) -> None:
    """The simulator lends its own copy of a library that the drive lacks."""
    used = [name for name in _LIBRARIES if name in simulator.usb.chip.modules]
    findings.facts["Libraries"] = ", ".join(used) or "none needed"
    for name in used:
        stems = [folder + name + inner for folder in ("", "lib/") for inner in ("", "/__init__")]
        if any(volume.find(f"{stem}.py") for stem in stems):
            continue
        compiled = [file for stem in stems if (file := volume.read(f"{stem}.mpy")) is not None]
        fix = f"copy {name} to lib/ from the bundle at circuitpython.org/libraries"
        if not compiled:
            findings.problem(f"{name} is not on the drive", f"unless it is built in, {fix}")
        elif not compiled[0].startswith(_MPY_HEADER):
            findings.problem(f"{name}.mpy is not compiled for CircuitPython 9 or 10", fix)
