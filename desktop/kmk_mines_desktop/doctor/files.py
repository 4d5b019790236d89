"""The checks that need only read the drive: versions, the module and the entry file."""

from pathlib import Path

from kmk_mines_desktop.builder.module import (
    BUILDS,
    MODULE_HOME,
    Build,
    module_files,
)
from kmk_mines_desktop.circuitpy.folders import inside
from kmk_mines_desktop.circuitpy.versions import dotted
from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.drive import firmware, keymap, lines, payload
from kmk_mines_desktop.drive.advice import POG_WARNING
from kmk_mines_desktop.drive.builds import build_for
from kmk_mines_desktop.drive.shipped_board import runs_a_shipped_board
from kmk_mines_desktop.drive.volume import Volume

_RUN_INSTALL = "run `kmk-mines install`"


def check_files(volume: Volume, findings: Findings, other_kmk: Path | None = None) -> bool:
    """Return whether there is a keymap worth booting."""
    version = volume.circuitpython
    unknown = "unknown: there is no boot_out.txt"
    findings.facts["CircuitPython"] = dotted(version) if version else unknown
    if problem := firmware.circuitpython_problem(volume):
        findings.obstacle(*problem)
    if volume.find("pog.json"):
        findings.notes.append(POG_WARNING)
    kmk_will_do = _check_kmk(volume, findings) or bool(other_kmk)
    # The keymap comes before the module, since `install` refuses a drive without one.
    return all([kmk_will_do, _check_entry(volume, findings), _check_module(volume, findings)])


def _check_kmk(volume: Volume, findings: Findings) -> bool:
    folder = firmware.kmk_folder(volume)
    if not folder:
        findings.facts["KMK"] = "not on the drive"
        findings.problem(
            "the drive has no kmk folder",
            "if the keyboard types, KMK is built into its firmware, and all is well. "
            f"If not, copy kmk/ from {firmware.KMK_HOME}",
        )
        return True
    files = volume.files_in(folder)
    problem = (
        firmware.kmk_problem(files)
        or firmware.wrongly_compiled(files, volume.circuitpython)
        or firmware.mismatch(files, volume.circuitpython, volume.keymap_code())
    )
    findings.facts["KMK"] = f"in {folder}, {'will not do' if problem else 'recent enough'}"
    if problem:
        findings.obstacle(*problem)
    return not problem


def _check_module(volume: Volume, findings: Findings) -> bool:
    folder = next(filter(volume.find, ("kmk_mines", MODULE_HOME)), None)
    if (found := volume.read(payload.PLACEHOLDER)) is not None:
        if payload.is_a_placeholder(found):
            findings.obstacle(
                f"an install was cut off, and left {payload.PLACEHOLDER}", _RUN_INSTALL
            )
        else:
            findings.obstacle(f"your own {payload.PLACEHOLDER} hides the module", "rename it")
        return False
    if payload.is_a_placeholder(volume.read(payload.MODULE_ENTRY) or b""):
        findings.obstacle("an install was cut off, and left the module unfinished", _RUN_INSTALL)
        return False
    if not folder:
        findings.obstacle(f"the module is not in {MODULE_HOME}", _RUN_INSTALL)
        return True
    present = inside(MODULE_HOME, volume.files_in(folder))
    present = {name.lower(): content for name, content in present.items()}
    suitable = build_for(volume)
    nearest = min(_builds_that_run(volume, suitable), key=lambda b: len(_differences(present, b)))
    odd = _differences(present, nearest)
    if not (odd or nearest.compiled) and suitable.compiled and runs_a_shipped_board(volume):
        findings.problem("from sources, a game does not fit this board's RAM", _RUN_INSTALL)
    findings.facts["Module"] = f"in {folder}, {'not ' * bool(odd)}the same as this program's"
    if odd:
        first = odd[0].replace(MODULE_HOME, folder)
        others = f", as are {len(odd) - 1} more files" * (len(odd) > 1)
        findings.obstacle(
            f"{first} is missing, changed or of another version{others}", _RUN_INSTALL
        )
    return True


def _builds_that_run(volume: Volume, suitable: Build) -> list[Build]:
    may_be_compiled = suitable.compiled or not volume.circuitpython
    return [
        build
        for build in BUILDS
        if build.for_keycaps >= suitable.for_keycaps
        and build.can_be_made
        and (
            not build.compiled or may_be_compiled and build.for_version_8 == suitable.for_version_8
        )
    ]


def _differences(present: dict[str, bytes], build: Build) -> list[str]:
    wanted = module_files(build)
    # A source file or a folder wins over the compiled file of the same name.
    stems = tuple(name.removesuffix(".mpy") + end for name in wanted for end in (".py", "/"))
    hiding = [name for name in present if name.startswith(stems)]
    return [name for name, file in wanted.items() if present.get(name) != file] + hiding


def _check_entry(volume: Volume, findings: Findings) -> bool:
    entry, *hidden = volume.entry_files or [""]
    findings.facts["Keymap"] = entry or "none"
    restore = lines.how_to_restore(volume)
    if not keymap.may_be_a_keymap(volume.read(entry) or b""):
        if hidden:
            findings.obstacle(f"{entry} runs in place of {hidden[0]}", f"rename {entry} to old.py")
        else:
            fix = restore or "set KMK up, or run `kmk-mines install --board NAME` for a shipped one"
            findings.obstacle("the drive has no keymap in code.py or main.py", fix)
        return False
    if restore:
        findings.notes.append(f"{entry} is damaged or cut short. If you cannot mend it, {restore}.")
    if hidden:
        findings.notes.append(f"CircuitPython runs {entry}, and ignores {hidden[0]}.")
    unreadable = lines.unreadable_files(volume)
    for problem in unreadable:
        findings.obstacle(*problem)
    return not unreadable
