"""`doctor --kmk` on a drive whose own KMK is too old: whether to move to the other."""

from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.doctor.rehearsal import Rehearsal
from kmk_mines_desktop.drive import firmware
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.sim.kmk_source import KmkSource


def advise_on(other: KmkSource, volume: Volume, rehearsal: Rehearsal, findings: Findings) -> None:
    own = firmware.kmk_folder(volume)
    if not own or not (too_old := firmware.kmk_problem(volume.files_in(own))):
        return
    if objection := _objection(other, volume, rehearsal):
        fix = (
            f"keep the drive's KMK, since {objection}. The nearest one that Mines runs on is "
            f"{firmware.OLDEST_KMK}"
        )
    else:
        fix = (
            f"in the simulator your keymap types on {other.folder}. Copy the drive to your "
            f"computer, and put that folder in place of {own}/, on each half. Any change of yours "
            "in there is lost. Try your keys, then run `kmk-mines install`"
        )
    findings.change_the_fix(too_old[0], fix)


def _objection(other: KmkSource, volume: Volume, rehearsal: Rehearsal) -> str:
    files = read_folder(other.folder)
    if firmware.kmk_problem(files):
        return "the other is too old as well"
    if mismatch := firmware.mismatch(files, volume.circuitpython, volume.keymap_code()):
        return mismatch[0].replace("this KMK", "the other")
    if fault := rehearsal.fault or next(iter(rehearsal.dropped.values()), None):
        return f"the keymap does not run whole on the other ({fault.cause})"
    return "" if rehearsal.typed else "the keymap types nothing on the other"
