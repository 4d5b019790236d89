"""Turns what a rehearsal found into problems, each with a fix that leads somewhere."""

from kmk_mines_desktop.circuitpy.versions import USUAL, mpy_header
from kmk_mines_desktop.doctor.console import BootFile, how_to_get_the_console
from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.doctor.game import ADD_A_KEY, Game
from kmk_mines_desktop.doctor.grids import check_the_grid, is_unsure
from kmk_mines_desktop.doctor.one_wire import BOTH_WAYS
from kmk_mines_desktop.doctor.rehearsal import Fault, Rehearsal
from kmk_mines_desktop.drive import lines
from kmk_mines_desktop.drive.firmware import KMK_HOME, OLDEST_KMK
from kmk_mines_desktop.drive.volume import Volume

_TRY_IT = (
    "nothing shows that your files are wrong, so leave them as they are. With Mines installed, "
    "open a serial terminal on the keyboard: its line that begins with Mines says how to start"
)
GIVE_A_KMK = (
    f"To check them, download the version of KMK that the drive has from {KMK_HOME}/commits, and "
    "run `kmk-mines install --kmk FOLDER`"
)
_ARGUMENTS = "change the arguments of Mines(), as docs/settings.md shows"
_STARTS = {
    "hyper": "Hyper held while idle",
    "key": "KC.MINES",
    "keys": "two start keys",
    "thumbs": "two thumbs while idle",
}
_TOLD_OTHERWISE = ("summary", "start", "setting", "guess")
_OUTPUTS = {"leds": "LEDs", "oled": "OLED"}


def diagnose(volume: Volume, rehearsal: Rehearsal, findings: Findings) -> None:
    findings.facts["Simulated on"] = rehearsal.kmk
    if rehearsal.fault:
        _explain_the_fault(rehearsal.fault, rehearsal.borrows_kmk, findings)
        return
    _check_libraries(volume, rehearsal.libraries, findings)
    _check_the_boot(rehearsal, findings)
    if rehearsal.mines_is_in != "modules":
        findings.obstacle(*(lines.misplaced_line(volume) or lines.missing_line(volume)))
    check_the_grid(volume, rehearsal, findings)
    if rehearsal.why_off and rehearsal.why_off[0] not in ("grid", "layout"):
        _explain_why_it_is_off(*rehearsal.why_off, rehearsal, findings)
    if is_unsure(volume, rehearsal):
        findings.notes.append("The grid is a guess. If it is wrong, run `kmk-mines setup`.")
    _read_notes(volume, rehearsal.notes, findings)
    if game := rehearsal.game:
        findings.game = game
        findings.facts |= {
            "Grid": f"{len(game.grid[0])} x {len(game.grid)}",
            "Start": " or ".join(_STARTS[way] for way in game.ways) or "none",
            "Link": game.link,
            "Outputs": " + ".join(_OUTPUTS.get(name, name) for name in game.outputs) or "none",
        }
        _check_the_game(volume, game, rehearsal.boot_file, findings)
    if not (findings.playable or findings.obstacles):
        findings.obstacle("in the simulator, Mines never got as far as a game", _TRY_IT)


def _explain_the_fault(fault: Fault, borrows_kmk: bool, findings: Findings) -> None:
    if fault.is_gap:
        findings.obstacle(f"the simulator cannot run this keymap ({fault.cause})", _TRY_IT)
    elif borrows_kmk and "SyntaxError" not in fault.cause:
        findings.obstacle(
            f"the keymap does not boot on this KMK, which is not the drive's own ({fault.cause})",
            f"if the keyboard types, keep its KMK and your files as they are. {GIVE_A_KMK}",
        )
    elif "TaskQueue" in fault.cause or "CircuitPython 10" in fault.cause:
        findings.obstacle(
            f"the keymap does not boot: {fault.cause}",
            "put CircuitPython 9 on the board, or 8.2 if its KMK is from before April 2024",
        )
    else:
        findings.obstacle(
            f"the keymap does not boot: {fault.cause}",
            "if the keyboard does not type either, look there. If it does, the fault is the "
            "simulator's: leave your files as they are",
        )


def _check_the_boot(rehearsal: Rehearsal, findings: Findings) -> None:
    if not rehearsal.autoreload:
        findings.notes.append("Autoreload is off, so a change takes effect only once you replug.")
    if fault := rehearsal.boot_file_fault:
        where = "In the simulator, " * fault.is_gap
        findings.notes.append(f"{where}boot.py ends early: {fault.cause}.")
    if key := rehearsal.boot_file.key_for_the_drive:
        findings.notes.append(f"boot.py hides the drive, unless you hold {key} while you plug in.")
    for name, fault in rehearsal.dropped.items():
        whose = "The simulator cannot start" if fault.is_gap else "KMK goes on without"
        if name != "Split":
            findings.notes.append(f"{whose} {name}: {fault.cause}.")


def _explain_why_it_is_off(kind: str, text: str, rehearsal: Rehearsal, findings: Findings) -> None:
    fault = rehearsal.dropped.get("Split")
    if kind == "split" and fault and fault.is_gap:
        findings.obstacle(f"the simulator cannot start KMK's Split ({fault.cause})", _TRY_IT)
    elif kind == "split":
        cause = f" ({fault.cause})" if fault else ""
        findings.obstacle(
            f"KMK's Split did not start, so the other half is cut off{cause}",
            "check the pins and the arguments of Split()",
        )
    elif kind == "kmk":
        findings.obstacle(
            text,
            f"unzip {OLDEST_KMK}, and try the keymap on it with `kmk-mines doctor --kmk FOLDER`",
        )
    else:
        findings.obstacle(f"Mines stops with {text}", "report it, with this output. Typing goes on")


def _read_notes(volume: Volume, notes: list[tuple[str, str]], findings: Findings) -> None:
    for kind, text in notes:
        if kind == "copies":
            places = " and ".join(map(str, lines.places_of_mines(volume)))
            findings.problem(text, f"keep one, with the arguments that you want: see {places}")
        elif kind == "argument":
            findings.problem(text, _ARGUMENTS)
        elif kind not in _TOLD_OTHERWISE:
            findings.notes.append(f"{text[0].upper()}{text[1:]}.")


def _check_the_game(volume: Volume, game: Game, boot_file: BootFile, findings: Findings) -> None:
    if "KC.MINES" in volume.keymap_code() and "key" not in game.ways:
        (findings.problem if game.start else findings.obstacle)(
            "KC.MINES is used before it exists, so that key does nothing",
            "move `from kmk_mines import Mines` above the keymap",
        )
    if game.needs_a_terminal and "console" not in game.outputs:
        findings.obstacle(
            "the game needs a screen, and boot.py switches the serial console off",
            how_to_get_the_console(volume, boot_file),
        )
    elif not (game.ways or game.barred_by or "console" in game.outputs):
        findings.obstacle("no key starts a game", ADD_A_KEY)
    elif game.barred_by and not game.ways:
        findings.obstacle(
            f"with {game.barred_by}, Hyper starts no game, and nor does any other key",
            "remove that setting, or put KC.MINES in the keymap, below the import of Mines",
        )
    elif not game.start and not findings.obstacles:
        ways = " or ".join(_STARTS[way] for way in game.ways)
        fix = "run `kmk-mines install`, which chooses others" if "keys" in game.ways else ADD_A_KEY
        findings.obstacle(f"the simulator found no way to start with {ways}", fix)
    if game.start and game.start.way == "thumbs" and not game.start.is_harmless:
        findings.notes.append(
            'With MINES_START = "thumbs", the two thumb keys type while you hold them. '
            "Remove that setting, and `kmk-mines install` chooses two that do not."
        )
    for control in game.controls_without_a_key:
        findings.problem(
            f"the layout puts {control} on {game.controls[control].in_a_script}, which does "
            "nothing in the keymap and so may have no switch",
            "if it has none, give the Layout other controls. Holding any key for 4 s ends a game",
        )
    if game.slow_reset_keys:
        findings.notes.append(
            "The other half cannot be told about a game. So there, "
            f"{', '.join(game.slow_reset_keys)} acts only after a hold of 2 s."
        )
    if game.could_go_both_ways and "leds" in game.outputs:
        findings.notes.append(f"To light the other half too, {BOTH_WAYS}.")


def _check_libraries(volume: Volume, used: list[str], findings: Findings) -> None:
    """The simulator lends its own copy of a library that the drive lacks."""
    findings.facts["Libraries"] = ", ".join(used) or "none needed"
    version = volume.circuitpython or USUAL
    for name in used:
        stems = [folder + name + inner for folder in ("", "lib/") for inner in ("", "/__init__")]
        if any(volume.find(f"{stem}.py") for stem in stems):
            continue
        compiled = [file for stem in stems if (file := volume.read(f"{stem}.mpy")) is not None]
        fix = f"copy {name} to lib/ from the {version[0]}.x bundle at circuitpython.org/libraries"
        if not compiled:
            findings.problem(f"{name} is not on the drive", f"unless it is built in, {fix}")
        elif volume.circuitpython and not compiled[0].startswith(mpy_header(version)):
            findings.problem(f"{name}.mpy is not compiled for CircuitPython {version[0]}", fix)
