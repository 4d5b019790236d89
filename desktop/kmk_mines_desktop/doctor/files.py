"""The checks that need only read the drive: versions, the module and the entry file."""

from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.drive import firmware, keymap, payload
from kmk_mines_desktop.drive.advice import POG_WARNING
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.source_text import encoding_mark

RUN_INSTALL = "run `kmk-mines install`"


def check_files(volume: Volume, findings: Findings) -> bool:
    """Return whether there is a keymap worth booting."""
    findings.facts["CircuitPython"] = volume.circuitpython or "unknown: there is no boot_out.txt"
    if problem := firmware.circuitpython_problem(volume):
        findings.problem(*problem.split(": ", 1))
    if volume.find("pog.json"):
        findings.notes.append(POG_WARNING)
    return all([check(volume, findings) for check in (_check_kmk, _check_module, _check_entry)])


def _check_kmk(volume: Volume, findings: Findings) -> bool:
    folder = firmware.kmk_folder(volume)
    if not folder:
        findings.facts["KMK"] = "not on the drive"
        findings.problem(
            "the drive has no kmk folder",
            f"unless KMK is built into your firmware, copy kmk/ from {firmware.KMK_HOME}",
        )
        return True
    files = volume.files_in(folder)
    problem = firmware.kmk_problem(files)
    timers = files.get("scheduler.py") or files.get("scheduler.mpy") or b""
    if b"push_head" in timers and int((volume.circuitpython or "0").split(".")[0]) >= 10:
        problem = f"this KMK is too old for CircuitPython 10. Update it from {firmware.KMK_HOME}"
    findings.facts["KMK"] = f"in {folder}, {'too old' if problem else 'recent enough'}"
    if problem:
        findings.problem(*problem.split(". ", 1))
    return not problem


def _check_module(volume: Volume, findings: Findings) -> bool:
    folder = next(filter(volume.find, ("kmk_mines", payload.MODULE_HOME)), None)
    if volume.find(payload.PLACEHOLDER):
        findings.problem(f"an install was cut off, and left {payload.PLACEHOLDER}", RUN_INSTALL)
        return False
    if not folder:
        findings.problem(f"the module is not in {payload.MODULE_HOME}", RUN_INSTALL)
        return True
    present = payload.inside(payload.MODULE_HOME, volume.files_in(folder))
    odd = [name for name, file in payload.module_files().items() if present.get(name) != file]
    findings.facts["Module"] = f"in {folder}, {'not ' * bool(odd)}the same as this program's"
    if odd:
        first = odd[0].replace(payload.MODULE_HOME, folder)
        others = f", as are {len(odd) - 1} more files" * (len(odd) > 1)
        findings.problem(f"{first} is missing, changed or of another version{others}", RUN_INSTALL)
    return True


def _check_entry(volume: Volume, findings: Findings) -> bool:
    entry, *hidden = volume.entry_files or [""]
    findings.facts["Keymap"] = entry or "none"
    if not keymap.may_be_a_keymap(volume.read(entry) or b""):
        if hidden:
            findings.problem(f"{entry} runs in place of {hidden[0]}", f"rename {entry}")
        else:
            fix = "set KMK up, or for a shipped keyboard run `kmk-mines install --board`"
            findings.problem("the drive has no keymap in code.py or main.py", fix)
        return False
    if hidden:
        findings.notes.append(f"CircuitPython runs {entry}, and ignores {hidden[0]}.")
    marks = {name: encoding_mark(file) for name, file in volume.keymap_files().items()}
    marks = {name: mark for name, mark in marks.items() if mark and name != "pog.json"}
    for name, mark in marks.items():
        findings.problem(
            f"CircuitPython cannot run {name}: it has {mark}", "save it as plain UTF-8"
        )
    return not marks
